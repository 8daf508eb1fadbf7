// The JavaScript end of the seam with plan.wasm. The Go end is jsbridge/protocol.go.

import type { CommandKind } from "../generated/commands.js";
import type { PROTOCOL } from "../generated/formats.js";
import type { StoredRecord } from "../generated/records.js";
import type { Activity, Result } from "../model/types.js";

/** A caller's arguments, or the reason why they are not worth copying. */
export interface Arguments {
  /** Always text, so that a caller's JSON is never part of the request's. */
  args?: string;
  /** Sent in place of arguments that were too large, too deep or not JSON: the engine words the refusal. */
  fault?: "size" | "depth" | "value";
}

/** A file: its text in `args`, or its `bytes`, which go beside the request as the bridge's second argument. */
export interface FileArgument extends Arguments {
  bytes?: Uint8Array;
}

/** One member for each of the kinds, which all take `Input`. */
type Takes<Kinds extends CommandKind, Input = unknown> = { [Kind in Kinds]: { kind: Kind } & Input }[Kinds];

/** What an agent asks for. `agent` is its name, and absent for the lead. */
export type AgentIntent = { agent?: string } & ( // `args` are the tool's, as the model sent them.
  | Takes<"call", Arguments & { tool: string; callId?: string }>
  // `args` are `{key}`.
  | Takes<"beginTurn" | "beginReview" | "checkpoint" | "rewind", Arguments>
  // `args` are `{turn?}`. The output is JSON.
  | Takes<"brief", Arguments>
  // `args` are a `TurnRequest`, and the output is a `TurnReply`.
  | Takes<"turnBegin" | "turnNotes" | "turnApply" | "turnEnd", Arguments>
  | Takes<"news", { callId?: string }>
  | Takes<"mayWork" | "release">
  // `args` are `{title, url?, to?}`.
  | Takes<"attach", Arguments>
);

/** What to do, and what that takes. Each gives a `result`, unless it is said to give `output`. */
export type Intent =
  | AgentIntent
  // `args` are `{id, title, note, status, before}`.
  | Takes<"add" | "update" | "move" | "remove" | "restore", Arguments>
  | Takes<"clearFinished">
  // `args` are `{text}`.
  | Takes<"paste" | "undoPaste", Arguments>
  // `args` are `{id, title, after, before, text}`.
  | Takes<`steer${"Rename" | "Insert" | "Move" | "Comment" | "SendBack" | "Hold" | "Approve"}`, Arguments>
  // The output is JSON.
  | Takes<"snapshot" | "dropped">
  // `args` are `{format}`, and `roles` are those of a visitor who asks. The output is the file.
  | Takes<"export", Arguments & { roles?: readonly string[] }>
  | Takes<"import", FileArgument>
  // `args` are `{checkpoint?}`. The output is the `args` of an `adopt` on the other chat.
  | Takes<"fork", Arguments>
  | Takes<"adopt", { args: string }>
  // Marks every refused change as seen, or with the `args` `{n}` that one.
  | Takes<"dismiss", Arguments>
  // Stores a plan of an older format in the present one, and changes nothing else.
  | Takes<"upgrade">
  // The output is the frame that opens a sync.
  | Takes<"hello">
  // The output is a frame with the oldest unsent changes, if there are any.
  | Takes<"push">
  // `args` is the server's frame. The output is "hello" to greet again, "deleted", or none.
  | Takes<"receive", { args: string }>
  // `args` is a client's frame, and `roles` are its token's. The output is the frame that answers it.
  | Takes<"serve", { args: string; roles: readonly string[] }>
  // `args` name a device's copy, and `roles` may be none. The output is the frame that answers it.
  | Takes<"probe", { args: string; roles: readonly string[] }>
  // For any plan, which it leaves alone. `args` are `{stored, frame?, report?}`: a chat's leases, and the text of
  // a report as a frame or as a request's body. The output is `LeaseOutcome`.
  | Takes<"leases", Arguments>
  // Empties a server's plan and leaves the marker.
  | Takes<"delete">;

export interface LeaseOutcome {
  /** The leases to store. One that expires at 0 is to be deleted. */
  writes: { agent: string; activity: "working" | "waiting"; expires: number }[];
  /** What the chat's agents are then doing, for every client. */
  frame: string;
  idle: boolean;
  /** The same for the report's sender, if it asked. */
  answer?: string;
}

/** `client` starts the outbox if there is none yet. `server` keeps an epoch and gives `broadcast`. */
export type Mode = "client" | "server";

export type Command = Intent & {
  /** Milliseconds since 1970. */
  now: number;
  /** 16 random bytes in hex, new for every command. */
  seed: string;
  mode?: Mode;
};

export interface Request {
  v: typeof PROTOCOL;
  /** Names the plan in the engine's memory, and nothing more. */
  chat: string;
  /** The stored head's stamp, or "" when nothing is stored. */
  stamp: string;
  /**
   * Stored records as of one moment, the head among them. They are one of these:
   * - all of them;
   * - in a page, with `since` set to a reply's `have`: those written and `deleted` since then;
   * - on a server, those that have the `keys`: the head alone, or what a reply says that it `need`s.
   *   The outcome of a `delete` then lists no keys, and the host deletes all but the head.
   */
  load?: {
    records: readonly StoredRecord[];
    since?: string;
    deleted?: readonly string[];
    keys?: readonly string[];
  };
  /** About how many bytes of idle plans the engine may keep. The default suits a page. */
  cache?: number;
  /** Without one, the engine forgets the chat. */
  command?: Command;
}

export type EngineReply =
  /** The engine does not hold the plan at that stamp, and ran nothing. Ask again with `load`. */
  | { stale: true; have?: string; need?: readonly string[] }
  | { error: { code: "engine" | "damaged" | "outdated"; message: string } }
  | Outcome;

/**
 * Store `put` and `delete` in one transaction before acting on the rest. If that fails there is nothing
 * to undo: the engine's stamp is no longer the stored one, so the next request is answered `stale`.
 */
export interface Outcome {
  /** Always there. `{ok: true}` with no text for the kinds that give `output`. */
  result: Result;
  output?: string;
  /** The head comes first. Absent when nothing changed. */
  put?: readonly StoredRecord[];
  delete?: readonly string[];
  /** On a server: the frame for the chat's other sockets. */
  broadcast?: string;
  /** What the sockets that may only read get in place of `broadcast`, where that differs. */
  forViewers?: string;
  /** The plan was deleted, so a store should keep no trace of what it replaces. */
  erased?: boolean;
  /** On a server, for `snapshot` and `export`: the epoch and version, without quotes. */
  etag?: string;
  /** For the host to report, as what the command's agent is now doing. */
  activity?: Activity;
  /** The lead has a new edit of the user's to hear. */
  news?: boolean;
}
