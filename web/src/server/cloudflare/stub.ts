// The caller's end of a `PlanObject`.

import { ChatplanError } from "../../model/error.js";
import { Queue } from "../../timing/queue.js";
import type { ChatBackend } from "../chats.js";
import { type PlanObject, type Reply, TICKET } from "./object.js";
import type { Grant } from "./sockets.js";

/** The binding of a `PlanObject` class. */
export interface PlanNamespace {
  getByName(name: string): unknown;
}

type Stub = Pick<PlanObject, "run" | "report" | "exchange" | "admit"> & Pick<Fetcher, "fetch">;

export function openObject(namespace: PlanNamespace, chat: string): ChatBackend {
  const queue = new Queue();
  const call = <T>(send: (stub: Stub) => Promise<Reply<T>>) =>
    queue.run(async () => {
      const reply = await reach(namespace, chat, send);
      if ("value" in reply) return reply.value;
      const { code, message, cause } = reply.error;
      throw new ChatplanError(code, message, { cause });
    });
  return {
    run: (intent) => call((stub) => stub.run(chat, intent)),
    report: (report) => call((stub) => stub.report(chat, report)),
    exchange: (frame, roles) => call((stub) => stub.exchange(chat, frame, roles)),
  };
}

export function openSocket(namespace: PlanNamespace, grant: Grant): Promise<Response> {
  return reach(namespace, grant.chat, async (stub) => {
    const headers = { upgrade: "websocket", [TICKET]: await stub.admit(grant) };
    return stub.fetch("https://chat/socket", { headers });
  });
}

/** Each call has a stub of its own, since one that has failed stays broken. */
async function reach<T>(
  namespace: PlanNamespace,
  chat: string,
  send: (stub: Stub) => Promise<T>,
): Promise<T> {
  try {
    return await send(namespace.getByName(chat) as Stub);
  } catch (cause) {
    // Trying again would add to the load, so this has a code that no client retries.
    if ((cause as { overloaded?: boolean } | null)?.overloaded) {
      throw new ChatplanError("overloaded", "This chat's Durable Object is overloaded.", { cause });
    }
    throw new ChatplanError("unavailable", "The chat's Durable Object cannot be reached.", { cause });
  }
}
