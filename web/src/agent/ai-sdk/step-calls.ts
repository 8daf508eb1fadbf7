// The SDK runs each call of a response by itself, and the engine answers a response whole. This joins the two.

import { NOT_RUN } from "../../generated/tools.js";
import type { TurnAnswer } from "../../model/turn.js";
import type { AgentPlan } from "../../model/types.js";
import { applyCalls, type Call, isPlanTool } from "../turn/calls.js";
import { type Finish, ResponseRuns } from "../turn/response-runs.js";
import { recordRuns } from "../turn/runs.js";
import type { Turn } from "../turn/turn.js";
import { turnFor } from "./turn-for.js";

/**
 * How long a guarded call waits for the SDK to start the plan calls beside it. The SDK starts a response's calls
 * together, so this runs out only if one awaits approval or cannot be parsed, or if the app runs them one at a time.
 */
const START_MS = 2_000;

/** What the SDK gives a tool's functions. */
export interface CallOptions {
  toolCallId: string;
  messages: readonly object[];
  abortSignal?: AbortSignal;
}

/** The SDK gives every tool of one step the same array of messages, and nothing else that they share. */
const byStep = new WeakMap<object, StepCalls>();
const lastStep = new WeakMap<Turn, StepCalls>();
const stops = new WeakMap<Turn, Map<string, string>>();
const tracked = new WeakMap<Turn, Set<string>>();

/** Whether a tool's calls come here in this turn, so that its results in the stream are recorded already. */
export function recordsItself(turn: Turn, tool: string): boolean {
  return tracked.get(turn)?.has(tool) ?? false;
}

/** Gives the text of a call that the plan has stopped, once. */
export function takeStop(turn: Turn, toolCallId: string): string | undefined {
  const text = stops.get(turn)?.get(toolCallId);
  stops.get(turn)?.delete(toolCallId);
  return text;
}

/** The SDK shows the model an error by one of these two, whichever its version prefers. */
export class Stopped extends Error {
  override toString(): string {
    return this.message;
  }
}

interface Started extends Call {
  toolCallId: string;
  settle(answer: TurnAnswer): void;
}

/** The calls of one response, as the SDK announces and then starts them. */
export class StepCalls {
  /** A plan call has no plan to run against, so it will not apply before the step is over. */
  unbound = false;
  readonly #messages: readonly object[];
  /** Each call's tool by its id, in the model's order. */
  readonly #announced = new Map<string, string>();
  readonly #unguardedIds = new Set<string>();
  readonly #startedIds = new Set<string>();
  #owner: { plan: AgentPlan; turn: Turn | undefined } | undefined;
  #runs: ResponseRuns | undefined;
  #unanswered: Started[] = [];
  #applied: Promise<unknown> | undefined;
  #deadline: ReturnType<typeof setTimeout> | undefined;
  #outOfTime = false;
  #isComplete = false;

  private constructor(messages: readonly object[]) {
    this.#messages = messages;
  }

  static of(messages: readonly object[]): StepCalls {
    const calls = byStep.get(messages) ?? new StepCalls(messages);
    byStep.set(messages, calls);
    return calls;
  }

  /**
   * Asks the guard about a call that is about to ask for the user's approval, once its step is over. Gives the
   * text that stops it, if any does.
   */
  static async stopBeforeApproval(turn: Turn, toolCallId: string): Promise<string | undefined> {
    const calls = lastStep.get(turn);
    if (!calls) return undefined;
    const name = calls.#announced.get(toolCallId);
    if (!name || isPlanTool(name) || calls.#unguardedIds.has(toolCallId)) return undefined;
    calls.#outOfTime = true;
    const { run, text } = await calls.#start(turn.plan, toolCallId, { name, args: undefined });
    return run ? undefined : text;
  }

  /** False for calls that were approved, and for a response that `complete` has vouched for. */
  get mayBeIncomplete(): boolean {
    return this.#announced.size > 0 && !this.#isComplete;
  }

  /** The response has finished, and these are all its calls. */
  complete(calls: readonly { toolCallId?: string; toolName?: string }[]): void {
    this.#isComplete = true;
    for (const { toolCallId = "", toolName = "" } of calls) {
      if (isPlanTool(toolName)) this.announce(toolCallId, toolName);
    }
  }

  announce(toolCallId: string, name: string, plan?: AgentPlan, unguarded = false): void {
    this.#announced.set(toolCallId, name);
    if (unguarded) this.#unguardedIds.add(toolCallId);
    if (plan) this.#ownerFor(plan);
  }

  /** Comes first when the SDK starts a call. The caller must await what it gives before the call returns. */
  track(plan: AgentPlan, name: string, { toolCallId }: CallOptions): Finish {
    const { plan: owner, turn } = this.#ownerFor(plan);
    if (turn) tracked.set(turn, (tracked.get(turn) ?? new Set<string>()).add(name));
    this.#runs ??= turn ? ResponseRuns.of(turn) : new ResponseRuns((runs) => recordRuns(owner, runs));
    return this.#runs.start([...this.#announced.keys()].indexOf(toolCallId));
  }

  /** Gives the text of a plan call's result, or an empty one for work that may run. It throws for a stopped call. */
  async execute(plan: AgentPlan, call: Call, { toolCallId, abortSignal }: CallOptions): Promise<string> {
    abortSignal?.throwIfAborted();
    const { text, stopped } = await this.#start(plan, toolCallId, call);
    const { turn } = this.#ownerFor(plan);
    if (stopped && turn) stops.set(turn, (stops.get(turn) ?? new Map()).set(toolCallId, text));
    if (stopped) throw new Stopped(text);
    if (abortSignal?.aborted && !isPlanTool(call.name))
      throw new Stopped(`${NOT_RUN}The answer was stopped.`);
    return text;
  }

  #ownerFor(plan: AgentPlan) {
    if (!this.#owner) {
      this.#owner = { plan, turn: turnFor(plan, this.#messages) };
      if (this.#owner.turn) lastStep.set(this.#owner.turn, this);
    }
    return this.#owner;
  }

  #start(plan: AgentPlan, toolCallId: string, call: Call): Promise<TurnAnswer> {
    this.#startedIds.add(toolCallId);
    // The other calls that the SDK starts now go to the engine with this one.
    setTimeout(() => this.#flush(plan));
    return new Promise((settle) => this.#unanswered.push({ ...call, toolCallId, settle }));
  }

  /** Plan calls go at once. Work waits for those that have yet to start. */
  #flush(plan: AgentPlan): void {
    const missing = [...this.#announced].filter(
      ([id, name]) => isPlanTool(name) && !this.#startedIds.has(id),
    );
    const workWaits = missing.length > 0 && !this.#outOfTime;
    const due = this.#unanswered.filter(({ name }) => !workWaits || isPlanTool(name));
    this.#unanswered = this.#unanswered.filter((call) => !due.includes(call));
    clearTimeout(this.#deadline);
    if (this.#unanswered.length > 0) {
      this.#deadline = setTimeout(() => {
        this.#outOfTime = true;
        this.#flush(plan);
      }, START_MS);
    }
    if (due.length === 0) return;
    const withheld = missing.map(([, name]) => ({ name, args: undefined, withheld: true }));
    this.#applied = this.#apply(plan, due, withheld, this.#applied);
  }

  async #apply(
    given: AgentPlan,
    due: Started[],
    withheld: Call[],
    earlier?: Promise<unknown>,
  ): Promise<void> {
    const order = [...this.#announced.keys()];
    due.sort((a, b) => order.indexOf(a.toolCallId) - order.indexOf(b.toolCallId));
    // A call that was not announced has been approved, and belongs to an earlier request's response.
    const more = earlier !== undefined || order.length === 0;
    const { plan, turn } = this.#ownerFor(given);
    const calls = [...due, ...withheld];
    await earlier;
    const answers = turn
      ? await turn.apply(calls, { more })
      : (await applyCalls(plan, calls, { more })).answers;
    for (const [index, answer] of answers.entries()) due[index]?.settle(answer);
  }
}
