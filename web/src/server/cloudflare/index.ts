// chatplan/cloudflare: the plan in the app's own Worker.

import { waitUntil } from "cloudflare:workers";
import { logFailure } from "../failures.js";
import { type StoreOptions, serveChats, serveStore } from "../server.js";
import type { PlanServer, ServingOptions } from "../types.js";
import { engines } from "./engine.js";
import { socketRouter } from "./router.js";
import { openObject, type PlanNamespace } from "./stub.js";

export { ChatplanError } from "../../model/error.js";
export type { Role } from "../../model/types.js";
export type { PlanStore } from "../store.js";
export type { Authorize, PlanServer, ServerPlan } from "../types.js";
export { type AgentPlansOptions, agentPlans } from "./agent.js";
export { PlanObject } from "./object.js";
export { durableObjectStore } from "./store.js";

const SOCKET_LIFETIME_MS = 300_000;

export interface PlanObjectsOptions extends ServingOptions {
  /** The binding of `PlanObject`, or of your subclass of it. */
  namespace: PlanNamespace;
  /** How long a socket lasts before `authorize` is asked again: five minutes unless given. */
  socketLifetimeMs?: number;
}

/** Plans that each live in a `PlanObject`, reached by RPC. Its `fetch` also takes a page's socket. */
export function planObjects(options: PlanObjectsOptions): PlanServer {
  const { namespace, socketLifetimeMs = SOCKET_LIFETIME_MS, onError = logFailure } = options;
  if (!namespace) throw new TypeError("planObjects needs a namespace: the binding of the class PlanObject.");
  if (!(socketLifetimeMs > 0 && Number.isFinite(socketLifetimeMs))) {
    throw new RangeError("socketLifetimeMs must be above 0, and finite.");
  }
  const upgrade = socketRouter(namespace, socketLifetimeMs, onError);
  return serveChats({ waitUntil, ...options }, (chatId) => openObject(namespace, chatId), upgrade);
}

export type PlanServerOptions = StoreOptions;

/** As in chatplan/server, with the engine that the Worker's bundle holds. */
export function createPlanServer(options: PlanServerOptions): PlanServer {
  return serveStore({ waitUntil, ...options }, engines);
}
