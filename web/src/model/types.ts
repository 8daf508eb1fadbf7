import type { HintCode, Item, ItemStatus, RefusalCode, ToolUse } from "../generated/public.js";
import type { ChatplanError } from "./error.js";
import type { TurnCommand, TurnReply, TurnRequest } from "./turn.js";

export type { HintCode, Item, ItemStatus, RefusalCode, ToolUse };

/** A task: one thing that the user asked for, with at least one step. */
export interface Group {
  readonly id: string;
  readonly title: string;
  readonly status: "pending" | "active" | "done";
  readonly todos: readonly Item[];
  /** The user must approve before the agent starts any of its steps. */
  readonly held?: boolean;
  /** The user reworded or held it. */
  readonly pinned?: boolean;
}

/** The plan at one moment. Groups and items that did not change keep their identity. */
export interface Snapshot {
  readonly revision: number;
  readonly groups: readonly Group[];
  /** The user's lane. */
  readonly todos: readonly Item[];
}

/** What the user removed, or a step that an agent dropped. `plan.user.restore(id)` puts it back. */
export interface Removed {
  readonly id: string;
  readonly title: string;
  /** For a step: its group's title. */
  readonly group?: string;
  /** For a group: the steps that went with it. Each can be restored alone. */
  readonly todos?: readonly Item[];
}

export interface Hint {
  readonly code: HintCode;
  readonly id?: string;
}

export interface Refusal {
  readonly code: RefusalCode;
  readonly message: string;
  readonly field?: string;
}

/** What a call gives. `text` is all that the model should see. A refusal changed nothing. */
export type Result =
  | { readonly ok: true; readonly text: string; readonly hints: readonly Hint[]; readonly item?: Item }
  | { readonly ok: false; readonly text: string; readonly error: Refusal };

/** What is left to do, for the end of a turn or after the conversation was summarised. */
export interface Brief {
  readonly text: string;
  readonly open: number;
  readonly actionable: boolean;
}

export type Activity = "working" | "waiting" | "idle";

/** `agent` calls the tools, `user` makes the user's edits, `steer` directs the agent's steps, and any role reads. */
export type Role = "agent" | "user" | "steer" | "read";

export type SyncState = "off" | "connecting" | "live" | "offline" | "denied" | "deleted" | "outdated";

/** A change that this device had accepted and the server then refused. */
export interface RefusedChange {
  readonly code: RefusalCode;
  readonly message: string;
  readonly id?: string;
  /** With `note`, the text as this device had it. */
  readonly title?: string;
  readonly note?: string;
  /** The user's own words lost: those of their `item`, or their `wording` of a step or `comment` on one. */
  readonly kept?: "item" | "wording" | "comment" | (string & {});
  /** Just the texts that lost, which are all that should be written back. An entry that an earlier release stored has none. */
  readonly lost?: { readonly title?: string; readonly note?: string; readonly userNote?: string };
  /** A step that the user inserted is itself lost: the id of its group, and in `after` that of the step before it. */
  readonly group?: string;
  readonly after?: string;
}

export interface PlanStatus {
  /** What is stored has been read. */
  readonly loaded: boolean;
  /** `working` while any agent is, else `waiting` while any is. */
  readonly activity: Activity;
  /** The id of the item that the agent is told to start, while nothing is in progress. */
  readonly next?: string;
  /** The id of the held item or group at which the plan waits for the user's approval. */
  readonly awaiting?: string;
  /** With sync: an agent has taken a turn on this device, so it hears of an edit without the server. */
  readonly agentHere?: boolean;
  /** How many of the user's edits the agent on this device has not heard of. */
  readonly untold: number;
  readonly sync: SyncState;
  /** How many changes wait for the server. */
  readonly unsent: number;
  /** One of them has waited for three seconds or more, so an agent elsewhere may be working without it. */
  readonly overdue?: boolean;
  /** Oldest first, until `dismissRefused()`. */
  readonly refused: readonly RefusedChange[];
  /**
   * What the server lets this page do. Absent without sync, and until the server has said. Empty while it denies
   * the plan, which then shows nothing and takes no call.
   */
  readonly roles?: readonly Role[];
  /** Grows with each `plans.clear()` or `delete()`, in any tab: drop what you keep beside the plan. */
  readonly cleared?: number;
  /** The last failure to read, save or sync, until that works again. */
  readonly error?: ChatplanError;
}

/** The user's edits. */
export interface UserEdits {
  readonly add: (item: { title: string; note?: string }) => Promise<Result>;
  readonly update: (
    id: string,
    edit: { title?: string; note?: string; status?: "pending" | "done" },
  ) => Promise<Result>;
  /** Reorders the user's lane. With no `before`, the item goes to the end. */
  readonly move: (id: string, to?: { before?: string }) => Promise<Result>;
  /** Takes an item's id or a group's. */
  readonly remove: (id: string) => Promise<Result>;
  /** Takes an id from `removed()` or `dropped()`. A dropped step comes back pinned. */
  readonly restore: (id: string) => Promise<Result>;
  /** Removes every finished group and the user's done items, as one change, to make room. `removed()` lists them. */
  readonly clearFinished: () => Promise<Result>;
  /**
   * Adds a pasted list to the user's lane, as one change. The result has a hint `user_added` with each new
   * item's id, and one `not_applied` if a line was left out.
   */
  readonly paste: (text: string) => Promise<Result>;
  /** Takes out the items that a paste added, as one change, without listing them as removed. */
  readonly undoPaste: (ids: readonly string[]) => Promise<Result>;
}

/** The user directs the agent's own steps. On a server it needs the role `steer`. */
export interface Steering {
  /** Rewords an open item or a group. */
  readonly rename: (id: string, title: string) => Promise<Result>;
  /** Adds a pending step behind the step `after`. A title of several lines is a list, and adds a step for each item. */
  readonly insert: (step: { title: string; after: string }) => Promise<Result>;
  /** Moves an open step within its group, or a group among the groups. With no `before`, to the end. */
  readonly move: (id: string, to?: { before?: string }) => Promise<Result>;
  /** Sets an open item's `userNote`, and `""` clears it. On a blocked item it is the answer, and is added. */
  readonly comment: (id: string, text: string) => Promise<Result>;
  /** Reopens a done item and adds the reason to its `userNote`, as one change. The agent takes it next. */
  readonly sendBack: (id: string, reason: string) => Promise<Result>;
  /** "Ask me first", on an open item or a group. */
  readonly hold: (id: string) => Promise<Result>;
  /** Lifts that hold. With no id, it lifts the hold of every group, and no item's. */
  readonly approve: (id?: string) => Promise<Result>;
}

/** An agent's side of a plan, in the page, on a server or across the network. */
export interface AgentPlan {
  readonly chatId: string;
  /** Runs a tool. Pass `args` as the model sent them: the engine mends what it can. */
  readonly call: (tool: string, args?: unknown, options?: { callId?: string }) => Promise<Result>;
  /** Sends one of the four commands of a turn. The adapters and `runTurn` do that for you. */
  readonly turn: (command: TurnCommand, request: TurnRequest) => Promise<TurnReply>;
  /** What is left to do. With `turn`, only what this agent has touched or heard of since `beginTurn`. */
  readonly brief: (options?: { turn?: boolean }) => Promise<Brief>;
  /**
   * Rewinds to `key` if it is known, else makes it a checkpoint. With `review`, the groups that an agent makes
   * or adds to in this turn are held for approval.
   */
  readonly beginTurn: (key: string, options?: { review?: boolean }) => Promise<Result>;
  readonly checkpoint: (key: string) => Promise<Result>;
  /** Takes the agent's work back to a checkpoint and keeps the user's. */
  readonly rewind: (key: string) => Promise<Result>;
  readonly setActivity: (activity: Activity) => void;
  /** The user's edits that this agent has not heard of, which then count as told. With none, `text` is empty. */
  readonly news: (options?: { callId?: string }) => Promise<Result>;
  /** Changes nothing. Refused with `needs_approval` while a hold or a review keeps this agent from working. */
  readonly mayWork: () => Promise<Result>;
  /** Adds a link to the item `to`, or else to this agent's item in progress. */
  readonly attach: (link: { title: string; url?: string }, options?: { to?: string }) => Promise<Result>;
  /** The same methods under a name of 1 to 64 characters. Throws a `RangeError` for any other. */
  readonly agent: (name: string) => NamedAgentPlan;
}

/** One of several agents. Its `beginTurn`, `checkpoint` and `rewind` succeed and do nothing. */
export interface NamedAgentPlan extends AgentPlan {
  readonly name: string;
  /** Returns this agent's item in progress to pending. */
  readonly release: () => Promise<Result>;
}

/** One chat's plan. Methods are bound, calls apply in the order made, and nobody closes it. */
export interface Plan extends AgentPlan {
  readonly user: UserEdits;
  readonly steer: Steering;
  /** Loads the engine, and this plan into it, so that the first change is as quick as later ones. Never rejects. */
  readonly warm: () => Promise<void>;
  /** Asks the server now, and not at the next poll or retry: for when the app knows that the plan or its access has changed. */
  readonly syncNow: () => void;
  /** Resolves when what is stored has been read. Calls need not wait for it. */
  readonly ready: () => Promise<void>;
  /** Immutable, and the same object until it changes. Empty until loaded. */
  readonly snapshot: () => Snapshot;
  /** Immutable, and the same object until it changes. */
  readonly status: () => PlanStatus;
  /** What the user can restore, newest first. Immutable, and the same object until it changes. */
  readonly removed: () => readonly Removed[];
  /** The last 100 open steps that an agent dropped or removed, likewise. */
  readonly dropped: () => readonly Removed[];
  /** Calls `listener` when one of the four above changed. Returns the unsubscribe function. */
  readonly subscribe: (listener: () => void) => () => void;
  /** Empties `status().refused`, or takes one change out of it. */
  readonly dismissRefused: ((change: RefusedChange) => Promise<void>) & (() => Promise<void>);
  /** Copies the plan, or what a rewind to `checkpoint` would leave of it, into an empty chat. */
  readonly fork: (chatId: string, options?: { checkpoint?: string }) => Promise<Result>;
  readonly export: (format: "json" | "markdown") => Promise<string>;
  /** Fills an empty plan from a file, whose format it tells itself. */
  readonly import: (file: string | ArrayBuffer | ArrayBufferView) => Promise<Result>;
}

/** A row for a sidebar. */
export interface PlanSummary {
  readonly chatId: string;
  readonly done: number;
  readonly total: number;
  /** How many of those that are done were skipped, and how many `dropped()` lists. Each is absent if 0. */
  readonly skipped?: number;
  readonly dropped?: number;
  /** The title of the item in progress. */
  readonly current?: string;
  readonly updatedAt: string;
  /** The stored plan is `damaged` or `outdated`. The counts are then 0, and the time is 1970. */
  readonly error?: ChatplanError;
}

export interface Plans {
  /** The same object for the same id. Throws a `RangeError` for an id that is not allowed. */
  readonly get: (chatId: string) => Plan;
  /** The plans on this device, last changed first. */
  readonly list: () => Promise<PlanSummary[]>;
  /** Calls `listener` when any plan changed, in any tab. Returns the unsubscribe function. */
  readonly subscribe: (listener: () => void) => () => void;
  /** Deletes a plan here and on the server. */
  readonly delete: (chatId: string) => Promise<void>;
  /** Deletes every plan of this account, from this device only. */
  readonly clear: () => Promise<void>;
  /** Loads the engine now, and the plans in use into it. Otherwise the first call does. */
  readonly preload: () => Promise<void>;
  readonly close: () => Promise<void>;
}
