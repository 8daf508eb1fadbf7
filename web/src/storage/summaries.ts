import type { Head } from "../generated/records.js";
import type { ChatplanError } from "../model/error.js";
import type { PlanSummary } from "../model/types.js";
import type { Store } from "./store.js";
import { parseHeadRow } from "./stored-plan.js";
import { upgradeHead } from "./upgrade.js";

export interface Listed {
  readonly chatId: string;
  readonly head?: Head;
  readonly denied?: true;
  readonly error?: ChatplanError;
}

/** The heads of these chats, or of all. One that cannot be read does not hide the others. */
export async function readHeads(store: Store, chatIds?: Iterable<string>): Promise<Listed[]> {
  const rows = await store.transact("readonly", (transaction) => {
    const rowOf = async (chatId: string): Promise<[string, unknown]> => [
      chatId,
      await transaction.head(chatId),
    ];
    return chatIds ? Promise.all([...chatIds].map(rowOf)) : transaction.heads();
  });
  const stored = rows.filter(([, text]) => text !== undefined);
  return stored.map(([chatId, text]) => {
    try {
      const { head, denied } = parseHeadRow(text);
      return { chatId, head: upgradeHead(head), denied };
    } catch (error) {
      return { chatId, error: error as ChatplanError };
    }
  });
}

/** Nothing, for a plan that has never held anything. */
export function summarise({ chatId, head, error }: Listed): PlanSummary | undefined {
  if (!head) return { chatId, done: 0, total: 0, updatedAt: new Date(0).toISOString(), error };
  const { done = 0, total = 0, skipped, dropped, current, updatedAt } = head;
  const optional = { ...(skipped && { skipped }), ...(dropped && { dropped }), ...(current && { current }) };
  return updatedAt ? { chatId, done, total, ...optional, updatedAt } : undefined;
}
