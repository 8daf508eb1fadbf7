// Puts a `PlanServer` together, over a store of its own or over Durable Objects.

import { checkChatId, isChatId } from "../model/chat-id.js";
import { asChatplanError, ChatplanError } from "../model/error.js";
import { AgentsRenewer } from "../timing/renewer.js";
import { requireEditor } from "./access.js";
import { type ChatBackend, Chats } from "./chats.js";
import { logFailure } from "./failures.js";
import { createHandler, type Upgrade } from "./handler.js";
import { serverPlan } from "./plan.js";
import type { EngineSource } from "./runner.js";
import type { PlanStore } from "./store.js";
import type { PlanServer, ServingOptions } from "./types.js";

export interface StoreOptions extends ServingOptions {
  store: PlanStore;
  /**
   * Called once an edit of the user's is stored that the lead agent has yet to hear of, in the process that
   * stored it. It never delays or fails the edit.
   */
  onUserEdit?: (chatId: string) => unknown;
}

export function serveStore(options: StoreOptions, engines: EngineSource): PlanServer {
  const { store, onUserEdit } = options;
  if (typeof store?.save !== "function") {
    throw new TypeError("createPlanServer needs a store, such as sqliteStore(db) or postgresStore(pool).");
  }
  const detach = detacher(options);
  const onNews = (chatId: string) => onUserEdit && detach(wake(onUserEdit, chatId));
  const chats = new Chats({ engines, store, onNews });
  return serveChats(options, (chatId) => chats.open(chatId));
}

export function serveChats(
  options: ServingOptions,
  openChat: (chatId: string) => ChatBackend,
  upgrade?: Upgrade,
): PlanServer {
  const { authorize, origins = [], onError = logFailure } = options;
  const renewer = new AgentsRenewer();
  function open(chatId: string): ChatBackend {
    const chat = openChat(chatId);
    const run: ChatBackend["run"] = (intent) => {
      if (intent.kind === "delete") renewer.stopChat(chatId);
      return chat.run(intent);
    };
    return { ...chat, run };
  }
  const context = { open, renewer, detach: detacher(options), onError };
  return {
    async open(request, chatId) {
      const admit = (id: string) => requireEditor(options, request, id);
      // The id comes from the visitor, so a bad one is no mistake of the app's.
      if (!isChatId(chatId)) throw new ChatplanError("denied", "The request names no chat.");
      await admit(chatId);
      return serverPlan({ ...context, admit }, chatId);
    },
    get: (chatId) => serverPlan(context, chatId),
    async delete(chatId) {
      checkChatId(chatId);
      await open(chatId).run({ kind: "delete" });
    },
    fetch: createHandler({ open, authorize, origins, onError, upgrade }),
  };
}

/** Calls the app outside the command that it hears of, so that it may use the plan at once. */
export async function wake(onUserEdit: (chatId: string) => unknown, chatId: string): Promise<void> {
  try {
    await Promise.resolve(chatId).then(onUserEdit);
  } catch (cause) {
    throw asChatplanError(cause, "callback", "onUserEdit failed");
  }
}

function detacher({ waitUntil, onError = logFailure }: ServingOptions) {
  const report = (cause: unknown) => onError(asChatplanError(cause, "callback", "waitUntil failed"));
  return (work: Promise<unknown>, inRequest = true): void => {
    const settled = work.catch(report);
    try {
      if (inRequest) waitUntil?.(settled);
    } catch (cause) {
      report(cause);
    }
  };
}
