import { createPlans } from "chatplan";
import engine from "chatplan/plan.wasm";
import { findConversation } from "./chat/conversations.js";
import { decideOnSync, fetchToken } from "./sharing.js";

const token = (chat: string) => fetchToken(chat, findConversation(chat)?.guest ? "guest" : "owner");

export const syncs = await decideOnSync();

export const plans = createPlans({
  wasm: new URL(engine, import.meta.url),
  sync: syncs ? { url: location.origin, token } : undefined,
});
