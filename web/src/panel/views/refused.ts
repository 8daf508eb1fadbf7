import { html, nothing } from "lit/html.js";
import type { RefusedChange } from "../../model/types.js";
import { explainRefusal } from "../failures.js";
import { obstacleTo, putBack } from "../put-back.js";
import type { Session } from "../session.js";
import { type Words, wordsOf } from "../words.js";
import { dismissButton } from "./buttons.js";
import { icon } from "./icons.js";

/** The button, or what the user can do to get it. Without either, the words stay in the list to be copied. */
function wayBack(session: Session, change: RefusedChange, words: Words) {
  const { text } = session;
  const canBeOwnItem = words.kept === "item" || words.group;
  if (session.readonly || !(canBeOwnItem || session.may("steer"))) return nothing;
  const obstacle = obstacleTo(session, words);
  if (obstacle === "gone") return nothing;
  if (obstacle)
    return html`<bdi class="advice">${obstacle === "done" ? text.reopenFirst : text.restoreFirst}</bdi>`;
  return html`<button class="text" name="put-back" aria-label="${text.putBack}: ${words.title}"
    @click=${() => putBack(session, change, words)}>${text.putBack}</button>`;
}

function line(session: Session, change: RefusedChange) {
  const words = wordsOf(change);
  const quote = (lost?: string) => (lost ? html`<q dir="auto">${lost}</q> ` : nothing);
  return html`<li class="refused">
    <div>
      <b dir="auto">${change.title}</b> ${quote(words?.lost.note)}${quote(words?.lost.userNote)}<bdi>${explainRefusal(change, session.text).text}</bdi>
    </div>
    ${words ? wayBack(session, change, words) : nothing}
  </li>`;
}

const isUndeletion = ({ code }: RefusedChange) => code === "undeleted";

/** What the entries of `status().refused` come to, in a few words. */
export function refusedWords({ text }: Session, refused: readonly RefusedChange[]): string {
  return refused.some(isUndeletion) ? text.undeleted : text.refused(refused.length);
}

/** A failure to dismiss shows as the plan's lasting error. */
const dismiss = ({ plan }: Session, change?: RefusedChange) =>
  (change ? plan.dismissRefused(change) : plan.dismissRefused()).catch(() => {});

/** A deleted plan has come back, which is no change of the user's. */
export function undeleted(session: Session) {
  const entry = session.plan.status().refused.find(isUndeletion);
  if (!entry) return nothing;
  return html`<div class="notice" part="notice">
    ${icon("cloud")}<p><bdi>${session.text.undeleted}</bdi></p>${dismissButton(session, () => dismiss(session, entry))}
  </div>`;
}

/** What this device had accepted and the server did not, until the user dismisses it. */
export function refusedChanges(session: Session) {
  const { text, plan } = session;
  const refused = plan.status().refused.filter((change) => !isUndeletion(change));
  if (refused.length === 0) return nothing;
  return html`<div class="notice" part="notice">
    ${icon("cloud")}
    <p><bdi>${text.refused(refused.length)}</bdi></p>
    ${dismissButton(session, () => dismiss(session))}
    <ul tabindex="0">${refused.map((change) => line(session, change))}</ul>
  </div>`;
}
