import type { StepResult, ToolSet } from "ai";
import { isPlanTool, wasQuestioned } from "../turn/calls.js";
import type { StreamTextOptions } from "./stream-options.js";

type Step = StepResult<ToolSet>;

/**
 * The steps of one answer that an app's `stopWhen` and `prepareStep` count: those that it would have had without
 * a plan. The count goes on after a reminder, where the SDK's starts afresh.
 */
export class AppSteps {
  readonly #conditions;
  readonly #steps: Step[] = [];
  #stopped = false;

  constructor(stopWhen: StreamTextOptions["stopWhen"]) {
    this.#conditions = [stopWhen ?? []].flat();
  }

  /** For `prepareStep`. */
  get position(): { stepNumber: number; steps: Step[] } {
    return { stepNumber: this.#steps.length, steps: [...this.#steps] };
  }

  /** For the SDK, which asks once after each response that has calls. */
  readonly stopWhen = async ({ steps }: { steps: Step[] }): Promise<boolean> => {
    const last = steps.at(-1);
    if (!last || isPlansAlone(last)) return false;
    this.#steps.push(last);
    const met = await Promise.all(
      this.#conditions.map((condition) => condition({ steps: [...this.#steps] })),
    );
    // The SDK's own cap is met at one count alone, and not beyond it.
    this.#stopped ||= met.some(Boolean);
    return this.#stopped;
  };
}

/** Whether each call was a plan call, or was stopped only to ask which step it is for. */
function isPlansAlone({ toolCalls, content }: Step): boolean {
  const wasOnlyAsked = (id: string) =>
    content.some(
      (part) =>
        part.type === "tool-error" && part.toolCallId === id && wasQuestioned(Object(part.error).message),
    );
  return (
    toolCalls.length > 0 &&
    toolCalls.every((call) => isPlanTool(call.toolName) || wasOnlyAsked(call.toolCallId))
  );
}
