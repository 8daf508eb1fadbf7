import { report, tell } from "../notice.js";
import { plans } from "../plans.js";
import { createStore } from "../store.js";
import { conversations, createConversation, findConversation } from "./conversations.js";

/** The chat on screen. The address names it too. */
export const openChat = createStore("");

export function linkTo(id: string): string {
  return new URL(`#${id}`, location.href).href;
}

/** It differs from a chat's own address, which the history still holds after the chat is deleted. */
export function shareLinkTo(id: string): string {
  return linkTo(`shared/${id}`);
}

export async function followAddress(): Promise<void> {
  await openAddress();
  addEventListener("hashchange", () => openAddress().catch(report("The chat could not be opened")));
  conversations.subscribe(() => {
    if (!findConversation(openChat.get())) openLatest().catch(report("No chat could be opened"));
  });
}

/** Goes to a chat that has nothing in it, making one only if there is none. */
export async function newChat(): Promise<void> {
  const planned = new Set((await plans.list()).map((plan) => plan.chatId));
  const blank = conversations
    .get()
    .find((chat) => !chat.guest && !chat.messages.length && !planned.has(chat.id));
  location.hash = blank?.id ?? (await createConversation());
}

async function openAddress(): Promise<void> {
  const [, shared, id] = /^#(shared\/)?(\w{8,64})$/.exec(location.hash) ?? [];
  if (!id) return openLatest();
  if (shared) await createConversation(id);
  if (findConversation(id)) return show(id);
  tell("That chat was deleted, or belongs to another browser. Share gives a link for other browsers.");
  await openLatest();
}

async function openLatest(): Promise<void> {
  show(conversations.get()[0]?.id ?? (await createConversation()));
}

function show(id: string): void {
  history.replaceState(null, "", linkTo(id));
  openChat.set(id);
}
