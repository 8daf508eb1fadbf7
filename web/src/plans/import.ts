import type { PlanStatus, Result } from "../model/types.js";
import { whenSent } from "../model/when.js";
import type { Chat } from "./chat.js";

/** After this the import counts as a change made offline. */
const VERDICT_MS = 15_000;

const message = "Importing needs the roles agent and user, which this page does not have.";

const forbidden = (): Result => ({ ok: false, text: message, error: { code: "forbidden", message } });

const mayNot = ({ roles }: PlanStatus) => roles && !(roles.includes("agent") && roles.includes("user"));

/** An import that the server would undo is refused. Until the server has named the roles, it waits to hear. */
export async function importIfAllowed(chat: Chat, run: () => Promise<Result>): Promise<Result> {
  const before = chat.status();
  if (mayNot(before)) return forbidden();
  const result = await run();
  if (!result.ok || !chat.sync || before.roles) return result;
  await whenSent(chat, VERDICT_MS);
  return mayNot(chat.status()) ? forbidden() : result;
}
