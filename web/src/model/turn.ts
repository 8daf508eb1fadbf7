// What the four commands of a turn take and give. The Go end is plan/turn, which also shows the loop.

import type { Item } from "../generated/public.js";

export type TurnCommand = "begin" | "notes" | "apply" | "end";

/** The arguments of all four. Each reads only its own, as docs/openapi.yaml lists them. */
export interface TurnRequest {
  /** What `begin` gave. `apply` also works without it, for calls that are made outside a turn. */
  turn?: string;
  key?: string;
  review?: boolean;
  resume?: boolean;
  maxSteps?: number;
  position?: string;
  extra?: number;
  runs?: readonly TurnRun[];
  calls?: readonly TurnCall[];
  check?: boolean;
  verdicts?: readonly TurnVerdict[];
  more?: boolean;
  preview?: boolean;
  said?: string;
  reconcile?: "turn" | "all" | "off";
  paused?: boolean;
  waiting?: boolean;
}

/** One call of a response. Any but the plan's five tools is work. */
export interface TurnCall {
  name: string;
  /** A plan call's arguments, as the text that the model sent. */
  args?: string;
  /** Stands in for arguments that cannot be passed on. */
  fault?: "size" | "depth" | "value";
  /** A plan call that repeats a successful one's id and arguments is not applied again. */
  id?: string;
  /** Such work runs unless the turn has ended. */
  unguarded?: boolean;
  /** A plan call that cannot apply now, as when it awaits approval. It stops the work beside it. */
  withheld?: boolean;
}

/** A call of work that really ran. It counts for the step that was in progress after the last `notes` or `apply`. */
export interface TurnRun {
  tool: string;
  failed?: boolean;
  /** Makes sending a list again safe: the run that was counted last, and those before it, are passed over. */
  id?: string;
}

/** An item as a call would finish it. */
export interface TurnCheck {
  readonly key: string;
  readonly item: Item;
}

export interface TurnVerdict {
  key: string;
  result: "passed" | "unchecked" | "refused" | "broken";
  /** Why it is refused. */
  text?: string;
}

export interface TurnReply {
  readonly turn?: string;
  /** Run no more work, and do not ask the model again. */
  readonly ended: boolean;
  /** They go at the end of the conversation in the user's name, and stay there. */
  readonly notes: readonly { readonly kind: "news" | "reminder"; readonly text: string }[];
  /** How many more times `notes` will let the model be asked. */
  readonly stepsLeft: number;
  /** One for each call, in the same order. */
  readonly answers: readonly TurnAnswer[];
  /** If there are any, nothing has changed. Send the same `apply` again, with a verdict for each. */
  readonly checks?: readonly TurnCheck[];
  /** What the agent is now doing. The plan has reported it already. */
  readonly activity?: "working" | "waiting" | "idle";
}

export interface TurnAnswer {
  /** Run this work. Any other call has `text` as its result. */
  readonly run: boolean;
  readonly text: string;
  /** The code of why the call did not run. Give the model `text` as the framework's error or denial. */
  readonly stopped?: string;
}
