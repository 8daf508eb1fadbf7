import { createPlans, indexedDbStorage } from "chatplan";
import engine from "chatplan/plan.wasm";
import { findConversation } from "./chat/conversations.js";
import { decideOnSync, fetchToken } from "./sharing.js";

const token = (chat: string) => fetchToken(chat, findConversation(chat)?.guest ? "guest" : "owner");

export const syncs = await decideOnSync();

export const plans = createPlans({
  // The demo has no accounts. An app that has passes `account: user.id` instead.
  storage: indexedDbStorage(),
  wasm: new URL(engine, import.meta.url),
  sync: syncs ? { url: location.origin, token } : undefined,
});
