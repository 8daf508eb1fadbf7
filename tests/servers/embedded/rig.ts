// The built chatplan/server in the test's own process.

import { createPlanServer } from "../../../web/dist/server.js";
import type { ChatplanError, PlanServer, PlanServerOptions } from "../../../web/src/server/index.js";
import { memoryStore } from "./memory-store.js";

export const SITE = "https://app.example";

/** A server that lets everything through, with the errors that it reported and the work that it left running. */
export function embed(options: Partial<PlanServerOptions> = {}) {
  const errors: ChatplanError[] = [];
  const work: Promise<unknown>[] = [];
  const server: PlanServer = createPlanServer({
    store: memoryStore(),
    authorize: () => ["agent", "user", "steer"],
    onError: (error) => errors.push(error),
    waitUntil: (promise) => work.push(promise),
    ...options,
  });
  const send = (route: string, init: RequestInit) =>
    server.fetch(
      new Request(`${SITE}/api/plans/v1/chats/${route}`, { duplex: "half", ...init } as RequestInit),
    );
  const post = (route: string, body?: BodyInit, headers?: HeadersInit) =>
    send(route, { method: "POST", body, headers });

  /** Posts a frame to the chat `c`, and gives those that answer it. */
  async function frames(frame: string | object) {
    const response = await post("c/sync", typeof frame === "string" ? frame : JSON.stringify(frame));
    if (!response.ok) throw new Error(await response.text());
    return (await response.text())
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  }
  return { server, plan: server.get("c"), errors, send, post, frames, settled: () => Promise.all(work) };
}

export const failureOf = async (response: Response) => [response.status, (await response.json()).error.code];
