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

/** Every chat's head. One that cannot be read does not hide the others. */
export async function readHeads(store: Store): Promise<Listed[]> {
  const rows = await store.transact("readonly", (transaction) => transaction.heads());
  return rows.map(([chatId, text]) => {
    try {
      const { head, denied } = parseHeadRow(text);
      return { chatId, head: upgradeHead(head), denied };
    } catch (error) {
      return { chatId, error: error as ChatplanError };
    }
  });
}

/** Last changed first. */
export function summariesOf(plans: readonly Listed[]): PlanSummary[] {
  const summaries = plans.flatMap(summarise);
  return summaries.sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt));
}

function summarise({ chatId, head, error }: Listed): PlanSummary[] {
  if (!head) return [{ chatId, done: 0, total: 0, updatedAt: new Date(0).toISOString(), error }];
  const { done = 0, total = 0, skipped, dropped, current, updatedAt } = head;
  const optional = { ...(skipped && { skipped }), ...(dropped && { dropped }), ...(current && { current }) };
  return updatedAt ? [{ chatId, done, total, ...optional, updatedAt }] : [];
}
