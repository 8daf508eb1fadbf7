import type { ChatplanError } from "../model/error.js";
import type { FullAgentPlan, FullUserEdits, Plan, Role, Snapshot, Steering } from "../model/types.js";

/** Gives the roles that a request has in a chat. With none, or if it throws, nothing is let through. */
export type Authorize = (request: Request, chatId: string) => readonly Role[] | Promise<readonly Role[]>;

/** What every server takes. */
export interface ServingOptions {
  /** Asked for every request to `fetch`. Without it, `fetch` refuses them all. */
  authorize?: Authorize;
  /** The other origins whose pages may call `fetch` with their cookies, such as `https://app.example.com`. */
  origins?: readonly string[];
  /**
   * Keeps a serverless host running for what nobody awaits: a `setActivity`, and `onUserEdit`. In Next.js it
   * is `after`.
   */
  waitUntil?: (work: Promise<unknown>) => void;
  /** Hears the failures that no promise of yours rejects with. They go to `console.error` unless given. */
  onError?: (error: ChatplanError) => void;
}

/** One chat's plan on a server. Methods are bound, calls apply in the order made, and nobody closes it. */
export interface ServerPlan extends FullAgentPlan, Pick<Plan, "fork" | "export" | "import"> {
  readonly user: FullUserEdits;
  readonly steer: Steering;
  /** The plan as it is stored now. */
  readonly snapshot: () => Promise<Snapshot>;
}

export interface PlanServer {
  /** Does no I/O, and asks no `authorize`. Throws a `RangeError` for an id that is not allowed. */
  readonly get: (chatId: string) => ServerPlan;
  /** Deletes a plan. A small marker stays, so that a device that was offline cannot bring it back. */
  readonly delete: (chatId: string) => Promise<void>;
  /** Serves a page's sync and delete, under any prefix. It never rejects. */
  readonly fetch: (request: Request) => Promise<Response>;
}
