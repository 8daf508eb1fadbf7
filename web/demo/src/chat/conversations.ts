// The app's own data. chatplan stores plans and nothing else.

import { generateId, type UIMessage } from "ai";
import type { ContinueDetail } from "chatplan/panel";
import { type DBSchema, openDB } from "idb";
import { createStore } from "../store.js";

export type Reason = ContinueDetail["reason"];

interface Metadata {
  /** The Tasks panel worded this message, because the user did this there. */
  readonly reason?: Reason;
  /** The ids of the items or tasks that they did it to. */
  readonly about?: readonly string[];
  /** The message is a suggestion that shows a review, so it gets one even without "Review first". */
  readonly review?: boolean;
}

export type Message = UIMessage<Metadata, never>;

export interface Conversation {
  readonly id: string;
  readonly messages: Message[];
  /** It was opened from a share link, so its agent lives in another browser. */
  readonly guest: boolean;
  /** Why the last answer is unfinished. */
  readonly failure?: string;
  /** When the last turn began. */
  readonly usedAt: number;
  /** Grows each time the messages are saved. */
  readonly revision: number;
}

interface Schema extends DBSchema {
  conversations: { key: string; value: Conversation };
}

/** The database's version. A browser refuses to open a newer one, so that is never overwritten. */
const FORMAT = 1;

const database = openDB<Schema>("chatplan-demo", FORMAT, {
  upgrade: (db) => db.createObjectStore("conversations", { keyPath: "id" }),
  blocking: async () => (await database).close(),
});

/** Every conversation, last used first, as any tab last stored it. */
export const conversations = createStore<readonly Conversation[]>([]);

const otherTabs = new BroadcastChannel("chatplan-demo");
otherTabs.onmessage = ({ data: id }) => refreshConversation(id);

export async function loadConversations(): Promise<void> {
  publish(await (await database).getAll("conversations"));
}

async function refreshConversation(id: string): Promise<void> {
  const stored = await (await database).get("conversations", id);
  const others = conversations.get().filter((other) => other.id !== id);
  publish(stored ? [stored, ...others] : others);
}

export function findConversation(id: string): Conversation | undefined {
  return conversations.get().find((conversation) => conversation.id === id);
}

/** Starts a chat of this browser's, or joins the one that a share link names. */
export async function createConversation(sharedId?: string): Promise<string> {
  const id = sharedId ?? generateId();
  const fresh = { id, messages: [], guest: id === sharedId, usedAt: Date.now(), revision: 0 };
  await change(id, (stored) => stored ?? fresh);
  return id;
}

/** Does nothing to a conversation that was deleted meanwhile. */
export function updateConversation(id: string, fields: Partial<Conversation>): Promise<void> {
  return change(id, (stored) => stored && { ...stored, ...fields });
}

export function deleteConversation(id: string): Promise<void> {
  return change(id, () => undefined);
}

export function lastAsk(messages: readonly Message[]): Message | undefined {
  return messages.findLast(({ role }) => role === "user");
}

/** The user's own words. In a request, the plan's news may follow them as further parts. */
export function textOf(message: Message): string {
  return message.parts.find((part) => part.type === "text")?.text ?? "";
}

export function titleOf({ messages: [first], guest }: Conversation): string {
  if (!first) return guest ? "Shared plan" : "New chat";
  return textOf(first).slice(0, 200);
}

async function change(id: string, edit: (stored?: Conversation) => Conversation | undefined): Promise<void> {
  const { store, done } = (await database).transaction("conversations", "readwrite");
  const write = async () => {
    const next = edit(await store.get(id));
    await (next ? store.put(next) : store.delete(id));
  };
  await Promise.all([write(), done]);
  otherTabs.postMessage(id);
  await refreshConversation(id);
}

function publish(all: Conversation[]): void {
  conversations.set(all.sort((a, b) => b.usedAt - a.usedAt));
}
