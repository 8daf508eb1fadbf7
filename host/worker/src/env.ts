import type { PlanNamespace } from "../../../web/src/server/cloudflare/stub.js";

/** The Worker's bindings and settings. */
export interface Env {
  CHATS: PlanNamespace;
  CHATPLAN_SECRET?: string;
  CHATPLAN_WEBHOOK_URL?: string;
  CHATPLAN_WEBHOOK_SECRET?: string;
}
