import { keyed } from "lit/directives/keyed.js";
import { html, nothing } from "lit/html.js";
import type { PlanStatus } from "../../model/types.js";
import { add } from "../adding.js";
import { askToClear, clearFinished, hasFinished } from "../clearing.js";
import { overdueWords } from "../connection.js";
import { dotted } from "../dotted.js";
import { explainError, storageError } from "../failures.js";
import type { Draft, Notice, UndoableNotice } from "../memory.js";
import type { Session } from "../session.js";
import { dismissButton, textButton } from "./buttons.js";
import { focusField } from "./composer.js";
import { editorsWithoutRow } from "./editor.js";
import { icon } from "./icons.js";
import { refusedChanges, undeleted } from "./refused.js";

const message = ({ text, subject, detail, failure, clearing }: Notice, actions: unknown, below?: unknown) =>
  html`<div class="notice ${failure ? "failure" : (clearing ?? "toast")}" part="notice" role=${failure ? "alert" : nothing}>
    ${failure ? icon("alert") : nothing}
    <p><bdi>${text}</bdi>${subject ? html` <bdi class="subject">${subject}</bdi>` : nothing}</p>
    ${actions}
    ${detail ? html`<small lang="en" dir="ltr" tabindex="0">${detail}</small>` : nothing}
    ${below}
  </div>`;

/** Nothing, unless there is something to clear. */
export const clearButton = (session: Session) =>
  session.readonly || !hasFinished(session.plan.snapshot())
    ? nothing
    : html`<div class="clear">${textButton("clear", session.text.clearFinished, () => askToClear(session))}</div>`;

function notice(session: Session, shown: UndoableNotice<Session>) {
  const { undo } = shown;
  const dismiss = () => {
    if (shown.failure) session.memory.dismissed = session.plan.status().error;
    session.notify(undefined);
  };
  const takeBack = () => {
    dismiss();
    undo?.(session);
  };
  const undoButton = undo && !session.readonly ? textButton("undo", session.text.undo, takeBack) : nothing;
  const asks = shown.clearing === "question" && !session.readonly;
  const action = asks
    ? textButton("clear-now", session.text.clear, () => clearFinished(session))
    : undoButton;
  const offer = shown.clearing === "offer" ? clearButton(session) : nothing;
  return keyed(shown, message(shown, [action, dismissButton(session, dismiss)], offer));
}

function lastingError(session: Session, status: PlanStatus) {
  const { loaded } = status;
  const error = storageError(status);
  if (!error || (loaded && error === session.memory.dismissed)) return nothing;
  const explained = { ...explainError(error, session.text), failure: true };
  if (explained.text === session.memory.notice?.text) return nothing;
  const retry = () => session.plan.ready().catch(() => {});
  const dismiss = () => {
    session.memory.dismissed = error;
    session.refresh();
  };
  return message(
    explained,
    loaded ? dismissButton(session, dismiss) : textButton("reload", session.text.retry, retry),
  );
}

/** Typed text that could not be saved. Pressing a line swaps it into the field. */
function unsavedDrafts(session: Session) {
  const { text } = session;
  const { unsaved } = session.memory;
  if (unsaved.length === 0 || session.readonly) return nothing;
  const keep = (drafts: Draft[]) => {
    session.memory.unsaved = drafts;
    session.refresh();
  };
  const retry = () => {
    keep([]);
    add(session, unsaved);
  };
  const takeUp = (draft: Draft) => {
    const typed = session.memory.draft.title || session.memory.draft.note ? [session.memory.draft] : [];
    keep(unsaved.flatMap((other) => (other === draft ? typed : other)));
    session.memory.draft = draft;
    focusField(session, "add");
  };
  const line = (draft: Draft) =>
    html`<li><button title=${text.edit} @click=${() => takeUp(draft)}><bdi>${draft.title}</bdi>${draft.note ? html` <bdi class="subject">${draft.note}</bdi>` : nothing}</button></li>`;
  return html`<div class="notice" part="notice">
    <p>${text.unsaved}</p>
    ${textButton("retry", text.retry, retry)}${textButton("discard", text.discard, () => keep([]))}
    <ul>${unsaved.map(line)}</ul>
  </div>`;
}

/** The live region is always there, since a screen reader misses one that arrives with its text. */
export function notices(session: Session) {
  const status = session.plan.status();
  const shown = session.memory.notice && notice(session, session.memory.notice);
  const failure = session.memory.notice?.failure;
  return html`${failure ? shown : nothing}${lastingError(session, status)}
    <div aria-live="polite">${undeleted(session)}${refusedChanges(session)}${failure ? nothing : shown}</div>
    ${unsavedDrafts(session)}${editorsWithoutRow(session)}`;
}

export function connectionWords({ connection, plan, text }: Session): string {
  const { unsent, error } = plan.status();
  const states: Partial<Record<string, string>> = {
    offline: error?.code === "damaged_on_server" ? text.syncDamaged : text.offline,
    denied: text.syncDenied,
    deleted: text.syncDeleted,
    outdated: text.syncOutdated,
  };
  return dotted(connection && states[connection], unsent > 0 && text.unsent(unsent));
}

/** It shows also while the list is folded, since the user may be relying on a hold. */
export function overdueLine({ plan, text }: Session) {
  const words = overdueWords(plan.status(), text);
  if (!words) return nothing;
  return html`<p class="sync overdue" part="overdue">${icon("alert")}<bdi>${words}</bdi></p>`;
}

export function syncLine(session: Session) {
  const viewOnly = !session.may("user") && !session.host.readonly;
  const words = dotted(viewOnly && session.text.viewOnly, session.connection && connectionWords(session));
  if (!words) return nothing;
  const sign = icon(session.connection ? "cloud" : "lock");
  return html`<p class="sync" part="sync">${sign}<bdi>${words}</bdi></p>`;
}
