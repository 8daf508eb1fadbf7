// Comparing heads favours the process that wrote last, since the others must first catch up. So one that keeps
// losing claims the next write: it adds `claimedUntil` to the head, and the others wait before they save.
// A claim only decides who goes first. The Go host does the same.

import { parseRecord, readHead } from "./heads.js";
import type { PlanStore } from "./store.js";

/** Enough to load the largest plan. A process that dies with a claim holds the others up no longer than this. */
const CLAIM_MS = 3000;
const LOOK_EVERY_MS = 10;
const CLAIM = /"claimedUntil":(\d+)/;

/** Gives the head with this process's claim, or nothing if another process came first. */
export async function claim(store: PlanStore, chat: string): Promise<string | undefined> {
  const oldHead = readHead(await store.head(chat))?.text;
  if (oldHead === undefined || !(await outlastsClaim(store, chat, oldHead))) return undefined;
  const newHead = JSON.stringify({ ...parseRecord(oldHead), claimedUntil: Date.now() + CLAIM_MS });
  return (await store.save(chat, { oldHead, newHead, put: [], delete: [] })) ? newHead : undefined;
}

/** Waits while a head holds a claim. Gives false as soon as it is no longer the stored one. */
export async function outlastsClaim(store: PlanStore, chat: string, head: string): Promise<boolean> {
  // The other process's clock may be ahead.
  const end = Math.min(Number(CLAIM.exec(head)?.[1] ?? 0), Date.now() + CLAIM_MS);
  while (Date.now() < end) {
    await pause();
    if ((await store.head(chat)) !== head) return false;
  }
  return true;
}

/** The length is random, so that processes do not stay in step. */
export const pause = (): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, Math.random() * LOOK_EVERY_MS));
