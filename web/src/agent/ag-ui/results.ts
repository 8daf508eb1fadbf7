// The runs of the app's tools. The backend's results pass as events, and the page's come with the next input.

import { type BaseEvent, EventType, type Message, type RunAgentInput, type ToolMessage } from "@ag-ui/client";
import { INTERRUPTED } from "../../generated/tools.js";
import type { TurnRun } from "../../model/turn.js";
import type { AgentPlan } from "../../model/types.js";
import { isPlanTool, wasStopped } from "../turn/calls.js";
import { saysError } from "../turn/response-runs.js";
import type { Turn } from "../turn/turn.js";
import { callsIn } from "./messages.js";

type Result = Pick<ToolMessage, "toolCallId" | "content" | "error">;

/** The backend's results in one answer. They wait for the end of their run, since a snapshot may add an `error`. */
export class BackendResults {
  readonly #turn: Turn;
  readonly #frontend: Set<string>;
  /** Each call's tool by its id, in the model's order. */
  readonly #tools = new Map<string, string>();
  readonly #recorded = new Set<string>();
  readonly #results = new Map<string, Result>();
  /** The results that came before this run's first plan call, once there is one. */
  #beforePlanCalls: Set<string> | undefined;

  constructor(turn: Turn, { messages, tools }: RunAgentInput) {
    this.#turn = turn;
    this.#frontend = new Set(tools.map(({ name }) => name));
    for (const call of messages.flatMap(callsIn)) this.#tools.set(call.id, call.function.name);
    for (const { toolCallId } of messages.filter(isResult)) this.#recorded.add(toolCallId);
    turn.signal.addEventListener("abort", () => this.recordAll());
  }

  read(event: BaseEvent): void {
    const { toolCallId, toolCallName, content, messages } = Object(event);
    if (event.type === EventType.TOOL_CALL_START) this.#noteCall(toolCallId, toolCallName);
    if (event.type === EventType.TOOL_CALL_RESULT) this.#noteResult({ toolCallId, content });
    if (event.type !== EventType.MESSAGES_SNAPSHOT) return;
    for (const message of messages as Message[]) {
      for (const call of callsIn(message)) this.#noteCall(call.id, call.function.name);
      if (isResult(message)) this.#noteResult(message);
    }
  }

  /** Queues the results that the model had read when it made its plan calls. */
  recordEarlier(): void {
    this.#record((id) => this.#beforePlanCalls?.has(id) ?? true);
  }

  /** Queues the rest, once those calls have been applied. */
  recordAll(): void {
    this.#record(() => true);
    this.#beforePlanCalls = undefined;
  }

  #noteCall(id: string, tool: string): void {
    if (this.#tools.has(id)) return;
    this.#tools.set(id, tool);
    if (isPlanTool(tool)) this.#beforePlanCalls ??= new Set(this.#results.keys());
  }

  #noteResult(result: Result): void {
    const { toolCallId } = result;
    if (!this.#recorded.has(toolCallId)) this.#results.set(toolCallId, result);
  }

  #record(isDue: (id: string) => boolean): void {
    for (const [id, tool] of this.#tools) {
      const result = this.#results.get(id);
      if (!result || !isDue(id)) continue;
      this.#results.delete(id);
      this.#recorded.add(id);
      if (!this.#frontend.has(tool)) for (const run of runOf(tool, result)) this.#turn.ran(run);
    }
  }
}

/** The calls that each plan's last run left to the page. They may be spread over several messages. */
const leftToPage = new WeakMap<AgentPlan, readonly string[]>();

export function leaveToPage(plan: AgentPlan, callIds: readonly string[]): void {
  leftToPage.set(plan, callIds);
}

/** The runs of frontend tools since the backend's last run. After a reload, those of the last message's calls. */
export function takePageRuns(plan: AgentPlan, { messages, tools }: RunAgentInput): TurnRun[] {
  const index = messages.findLastIndex(({ role }) => role === "assistant");
  // They came with the first message of the user's after them, if not before.
  if (messages.slice(index + 1).filter(({ role }) => role === "user").length > 1) return [];
  const last = messages[index];
  const left = leftToPage.get(plan) ?? [];
  leftToPage.delete(plan);
  return messages.flatMap((message) =>
    callsIn(message).flatMap(({ id, function: { name } }) => {
      if (message !== last && !left.includes(id)) return [];
      const result = messages.filter(isResult).findLast(({ toolCallId }) => toolCallId === id);
      return result && tools.some((tool) => tool.name === name) ? runOf(name, result) : [];
    }),
  );
}

function isResult(message: Message): message is ToolMessage {
  return message.role === "tool";
}

function runOf(tool: string, { toolCallId, content, error }: Result): TurnRun[] {
  if (isPlanTool(tool) || wasStopped(content) || content === INTERRUPTED) return [];
  return [{ tool, id: toolCallId, failed: Boolean(error) || saysError(content) }];
}
