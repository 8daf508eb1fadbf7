import { html, nothing } from "lit/html.js";
import type { RefusedChange } from "../../model/types.js";
import { explainRefusal } from "../failures.js";
import { putBack } from "../put-back.js";
import type { Session } from "../session.js";
import { iconButton } from "./buttons.js";
import { icon } from "./icons.js";

function line(session: Session, change: RefusedChange) {
  const { text } = session;
  const { title, note, kept } = change;
  const button = () =>
    html`<button class="text" name="put-back" aria-label="${text.putBack}: ${title}"
      @click=${() => putBack(session, change)}>${text.putBack}</button>`;
  return html`<li class="refused">
    <div>
      <b dir="auto">${title}</b> ${kept && note ? html`<q dir="auto">${note}</q> ` : nothing}<bdi>${explainRefusal(change, text).text}</bdi>
    </div>
    ${kept && !session.host.readonly ? button() : nothing}
  </li>`;
}

/** What this device had accepted and the server did not, until the user dismisses it. */
export function refusedChanges(session: Session) {
  const { text, plan } = session;
  const { refused } = plan.status();
  if (refused.length === 0) return nothing;
  // A failure to dismiss shows as the plan's lasting error.
  const press = () => plan.dismissRefused().catch(() => {});
  return html`<div class="notice" part="notice">
    ${icon("cloud")}
    <p><bdi>${text.refused(refused.length)}</bdi></p>
    ${iconButton({ name: "dismiss", icon: "close", label: text.dismiss, press })}
    <ul tabindex="0">${refused.map((change) => line(session, change))}</ul>
  </div>`;
}
