import { live } from "lit/directives/live.js";
import { html } from "lit/html.js";
import type { Draft } from "../memory.js";
import type { Session } from "../session.js";

/** Typed text lives in the draft and not only in the field, so it survives whatever is drawn. */
export const typeInto = (session: Session, draft: Draft, field: "title" | "note") => (event: Event) => {
  const { memory } = session;
  draft[field] = (event.target as HTMLInputElement).value;
  if (!draft.title) draft.pasted = false;
  // Another panel on this plan shows the same editor, in a row that it would not draw again.
  if (draft !== memory.draft && memory.viewers.size > 1) session.redrawRows();
  else session.refresh();
};

export const textArea = (
  session: Session,
  draft: Draft,
  name: string,
  label: string,
  field: "title" | "note" = "note",
) =>
  html`<textarea name=${name} rows="2" aria-label=${label} placeholder=${label}
    .value=${live(draft[field])} @input=${typeInto(session, draft, field)}></textarea>`;
