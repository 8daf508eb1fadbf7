import { keptStore } from "../preferences.js";
import type { Store } from "../store.js";

/** What is typed in a chat and not yet sent. */
export interface Drafts {
  readonly message?: string;
  /** A new text for the earlier message with this id. */
  readonly edit?: { readonly id: string; readonly text: string };
}

/** Whether the user's messages ask for a plan to approve, before any work. */
export const reviewFirst = keptStore("reviewFirst", (on) => on === true);

const stores = new Map<string, Store<Drafts | undefined>>();

export function draftsOf(chatId: string): Store<Drafts | undefined> {
  const store = stores.get(chatId) ?? keptStore<Drafts | undefined>(`drafts.${chatId}`, Object);
  stores.set(chatId, store);
  return store;
}

export function changeDrafts(chatId: string, change: Drafts): void {
  const drafts = { ...draftsOf(chatId).get(), ...change };
  draftsOf(chatId).set(drafts.message || drafts.edit ? drafts : undefined);
}

export function discardDrafts(chatId: string): void {
  draftsOf(chatId).set(undefined);
}
