// The runs of tools that `guardTools` does not wrap: the provider's, the page's, and a route's own. Their results
// are read where they pass. What a later request must know of that is kept in the answer, as a data part.

import type { UIMessage, UIMessageChunk } from "ai";
import type { TurnRun } from "../../model/turn.js";
import { isPlanTool, wasStopped } from "../turn/calls.js";
import { saysError } from "../turn/response-runs.js";
import { recordRuns } from "../turn/runs.js";
import type { Turn } from "../turn/turn.js";
import { DATA } from "./notes.js";
import { type CallPart, isCall, type Part, toolOf } from "./parts.js";
import type { Reply } from "./reply.js";
import { recordsItself } from "./step-calls.js";
import type { Transcript } from "./transcript.js";

/** The part that lists the calls which were left to the page, until their results are recorded. */
const LEFT_TO_PAGE = "left-to-page";
/** The part which says that the route runs the plan's tools on a plan of its own, and so keeps the record. */
const KEPT_BY_ROUTE = "kept-by-route";

const hasId = (id: string) => (part: Part) => part.type === DATA && part.id === id;
const leftToPage = (calls: string[]): UIMessageChunk => ({ type: DATA, id: LEFT_TO_PAGE, data: { calls } });

/** The results in one answer's streams. */
export class StreamedResults {
  readonly #turn: Turn;
  /** The app's calls that are yet to be recorded, in the model's order. `failed` comes with the result. */
  readonly #calls = new Map<string, { tool: string; failed?: boolean }>();
  #keptByRoute: boolean;

  constructor(turn: Turn, transcript?: Transcript<UIMessage>) {
    this.#turn = turn;
    this.#keptByRoute = transcript?.parts.some(hasId(KEPT_BY_ROUTE)) ?? false;
    for (const call of transcript?.decided ?? []) this.#expect(call.toolCallId, toolOf(call));
    turn.signal.addEventListener("abort", () => this.record());
  }

  /** Takes a chunk that `reply` has seen. Gives any chunks to put after it. */
  read(chunk: UIMessageChunk, reply: Reply): UIMessageChunk[] {
    if (chunk.type === "tool-input-available") this.#expect(chunk.toolCallId, chunk.toolName);
    if (chunk.type === "tool-output-available" && !chunk.preliminary) {
      this.#settle(chunk.toolCallId, saysError(chunk.output));
    }
    if (chunk.type === "tool-output-error" && !wasStopped(chunk.errorText))
      this.#settle(chunk.toolCallId, true);

    const planCalls = reply.calls.filter(({ tool }) => isPlanTool(tool));
    const isRoutes = planCalls.some(
      ({ tool, state }) => state === "answered" && !recordsItself(this.#turn, tool),
    );
    if (isRoutes && !this.#keptByRoute) {
      this.#keptByRoute = true;
      return [{ type: DATA, id: KEPT_BY_ROUTE, data: {} }];
    }
    // The model reads a provider's result at once, and may finish the step later in the same response.
    const isDue =
      chunk.type === "start-step" || chunk.type === "finish-step" || Object(chunk).providerExecuted;
    if (isDue && planCalls.every(({ state }) => state === "answered")) this.record();
    return [];
  }

  /** Queues the results that have come. The plan calls of their response must have been applied. */
  record(): void {
    for (const [id, { tool, failed }] of this.#calls) {
      if (failed === undefined) continue;
      this.#calls.delete(id);
      if (!this.#keptByRoute && !recordsItself(this.#turn, tool)) this.#turn.ran({ tool, failed, id });
    }
  }

  /** For the end of a reply. A history alone does not tell a page's result from one that is recorded already. */
  leaveToPage({ calls }: Reply): UIMessageChunk[] {
    const open = calls.filter(({ state }) => state === "open").map(({ id }) => id);
    return open.length > 0 ? [leftToPage(open)] : [];
  }

  #expect(id: string, tool: string): void {
    if (!isPlanTool(tool)) this.#calls.set(id, { tool });
  }

  #settle(id: string, failed: boolean): void {
    const call = this.#calls.get(id);
    if (call) call.failed = failed;
  }
}

/** Queues the page's results in an answer that goes on. Gives the chunks that say that they are recorded. */
export function takePageResults(turn: Turn, answer: UIMessage | undefined): UIMessageChunk[] {
  const runs = pageRunsIn(answer);
  for (const run of runs) turn.ran(run);
  return runs.length > 0 ? [leftToPage([])] : [];
}

/**
 * For an answer that did not go on with the page's results. It comes before the next turn begins, so that a
 * regenerate of that turn takes back what it would count again.
 */
export async function recordPageResults(turn: Turn, answer: UIMessage | undefined): Promise<void> {
  const runs = pageRunsIn(answer);
  if (runs.length > 0) await recordRuns(turn.plan, runs);
}

function pageRunsIn(answer: UIMessage | undefined): TurnRun[] {
  const parts = answer?.parts ?? [];
  const left: unknown = Object(parts.findLast(hasId(LEFT_TO_PAGE))).data?.calls;
  if (!Array.isArray(left)) return [];
  return parts.filter(isCall).flatMap((call) => (left.includes(call.toolCallId) ? runOf(call) : []));
}

function runOf(call: CallPart): TurnRun[] {
  const run = { tool: toolOf(call), id: call.toolCallId };
  if (call.state === "output-available") return [{ ...run, failed: saysError(call.output) }];
  return call.state === "output-error" ? [{ ...run, failed: true }] : [];
}
