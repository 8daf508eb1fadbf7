import { MAX_NOTE, MAX_TITLE } from "../generated/limits.js";
import type { PlanStatus, Refusal, Result } from "../model/types.js";
import type { PanelStrings } from "./locales/en.js";
import type { Notice } from "./memory.js";
import type { Session } from "./session.js";

const ERRORS = ["quota", "unavailable", "timeout", "engine", "outdated", "damaged"] as const;

/** The codes that a failure to sync can have. */
const OF_SYNC: readonly string[] = ["unavailable", "timeout", "denied", "outdated", "damaged_on_server"];

/** The plan's error, unless sync's quiet line tells of it. A user's edit that fails is shown either way. */
export function storageError({ error, loaded, sync }: PlanStatus) {
  const unlinked = loaded && sync !== "off" && sync !== "live";
  return error && unlinked && OF_SYNC.includes(error.code) ? undefined : error;
}

/** Words a rejection. Only one that the panel has no words for shows its own message. */
export function explainError(error: unknown, text: PanelStrings): Notice {
  const { code, message } = error as { code?: unknown; message?: string };
  const known = ERRORS.find((name) => name === code);
  return known ? { text: text[known] } : { text: text.failed, detail: message };
}

/** The first sentence names the limit, and the rest is what the panel says itself. */
const limitIn = (message: string) =>
  message.replace(/\. .*/, ".").replace(/\d+/, (most) => Number(most).toLocaleString("en"));

export function explainRefusal({ code, field, message }: Refusal, text: PanelStrings): Notice {
  switch (code) {
    case "limit":
      if (field === "title") return { text: text.titleTooLong(MAX_TITLE) };
      if (field === "note" || field === "text") return { text: text.noteTooLong(MAX_NOTE) };
      return { text: text.planFull, detail: limitIn(message), clearing: "offer" };
    case "not_found":
    case "removed_by_user":
      return { text: text.notFound };
    case "done_is_history":
      return { text: text.alreadyDone };
    case "exists":
      return { text: text.titleTaken };
    case "overwritten":
      return { text: text.overwritten };
    case "plan_changed":
      return { text: text.planChanged };
    case "lost":
      return { text: text.lost };
    case "forbidden":
      return { text: text.forbidden };
    default:
      return field === "title" ? { text: text.titleMissing } : { text: text.notAllowed, detail: message };
  }
}

/** The item may have been reopened while the reason was typed. */
export const explainSendBack = (refusal: Refusal, text: PanelStrings): Notice =>
  refusal.code === "invalid_argument" && refusal.field === "id"
    ? { text: text.notDone }
    : explainRefusal(refusal, text);

/**
 * Waits for a call. Gives its result if it applied, and otherwise shows why it did not. A refusal names `subject`,
 * which a field can leave out, since it still shows the text.
 */
export async function attempt(
  session: Session,
  call: Promise<Result>,
  subject?: string,
  explain = explainRefusal,
) {
  try {
    const result = await call;
    if (result.ok) {
      if (session.memory.notice?.failure) session.notify(undefined);
      return result;
    }
    session.notify({ ...explain(result.error, session.text), subject, failure: true });
  } catch (error) {
    session.notify({ ...explainError(error, session.text), failure: true });
  }
  return undefined;
}
