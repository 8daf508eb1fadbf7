import { ChatplanError } from "chatplan";
import { report, tell } from "../notice.js";
import { plans, syncs } from "../plans.js";
import { keptStore } from "../preferences.js";
import { everShared } from "../sharing.js";
import { conversations, deleteConversation, findConversation } from "./conversations.js";
import { discardDrafts } from "./drafts.js";
import { sessionOf } from "./session.js";

const RETRY_MS = 2000;

/** The deleted chats whose plans the sync server may still hold. */
const unfinished = keptStore<string[]>("deletions", (ids) => (Array.isArray(ids) ? ids : []));

let retry: ReturnType<typeof setTimeout> | undefined;

/** A guest only leaves. The plan is deleted, for everyone, by the browser that shared it. */
export async function deleteChat(id: string): Promise<void> {
  const guest = findConversation(id)?.guest;
  await sessionOf(id).stop();
  await deleteConversation(id);
  discardDrafts(id);
  if (guest) return;
  unfinished.set([...unfinished.get(), id]);
  await finishDeletions();
}

/** Carries deletions both ways: this browser's to the server, and an owner's to this browser as a guest. */
export function followDeletions(): void {
  void finishDeletions();
  // A deletion may come from a tab that then closes.
  unfinished.subscribe(retrySoon);
  const watched = new Set<string>();
  const watchShared = () => {
    for (const { id, guest } of conversations.get()) {
      if (!guest || watched.has(id)) continue;
      watched.add(id);
      leaveWhenDeleted(id);
    }
  };
  watchShared();
  conversations.subscribe(watchShared);
}

async function finishDeletions(): Promise<void> {
  for (const id of unfinished.get()) {
    try {
      await plans.delete(id);
      if (syncs || !everShared.get()) unfinished.set(unfinished.get().filter((other) => other !== id));
    } catch (error) {
      if (error instanceof ChatplanError && ["unavailable", "timeout"].includes(error.code))
        return retrySoon();
      report("The plan was not deleted")(error);
    }
  }
}

function retrySoon(): void {
  clearTimeout(retry);
  retry = setTimeout(finishDeletions, RETRY_MS);
}

/** The subscription keeps the plan connected, so the news arrives also while another chat is on screen. */
function leaveWhenDeleted(id: string): void {
  const plan = plans.get(id);
  plan.subscribe(() => {
    if (plan.status().sync !== "deleted" || !findConversation(id)) return;
    tell("A plan that was shared with you has been deleted by its owner.");
    deleteConversation(id).catch(report("The chat was not deleted"));
  });
}
