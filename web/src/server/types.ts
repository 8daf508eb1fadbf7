import type { ChatplanError } from "../model/error.js";
import type { AgentPlan, Plan, Removed, Role, Snapshot, Steering, UserEdits } from "../model/types.js";

/** `true` is the chat's owner, who has the roles `user` and `steer`. `false` is no role. */
export type Admission = boolean | readonly Role[];

/** Gives the roles that a request has in a chat. With none, or if it throws, nothing is let through. */
export type Authorize = (request: Request, chatId: string) => Admission | Promise<Admission>;

/** What every server takes. */
export interface ServingOptions {
  /** Asked for every request to `open` and `fetch`. Without it, they refuse them all. */
  authorize?: Authorize;
  /** The other origins whose pages may call with their cookies, such as `https://app.example.com`. */
  origins?: readonly string[];
  /**
   * Keeps a serverless host running for what nobody awaits: a `setActivity`, and `onUserEdit`. In Next.js it
   * is `after`.
   */
  waitUntil?: (work: Promise<unknown>) => void;
  /**
   * Hears the failures of the database, of `authorize` and of what nobody awaits. An error's `cause` has their
   * own words. They go to `console.error` unless given.
   */
  onError?: (error: ChatplanError) => void;
}

/** One chat's plan on a server. Methods are bound, calls apply in the order made, and nobody closes it. */
export interface ServerPlan extends AgentPlan, Pick<Plan, "fork" | "export" | "import"> {
  readonly user: UserEdits;
  readonly steer: Steering;
  /** The plan as it is stored now. */
  readonly snapshot: () => Promise<Snapshot>;
  /** The last 100 open steps that an agent dropped or removed, newest first. */
  readonly dropped: () => Promise<readonly Removed[]>;
}

export interface PlanServer {
  /** Gives the plan for a visitor's request. Rejects with `denied` unless `authorize` lets it edit that chat. */
  readonly open: (request: Request, chatId: string) => Promise<ServerPlan>;
  /**
   * For code that acts for no visitor, such as a job: it asks no `authorize`, and does no I/O. Throws a
   * `RangeError` for an id that is not allowed.
   */
  readonly get: (chatId: string) => ServerPlan;
  /** Deletes a plan, and asks no `authorize`. A small marker stays, by which each device learns of it. */
  readonly delete: (chatId: string) => Promise<void>;
  /** Serves a page's sync and delete, under any prefix. It never rejects. */
  readonly fetch: (request: Request) => Promise<Response>;
}
