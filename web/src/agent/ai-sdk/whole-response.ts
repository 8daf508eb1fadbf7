import { type LanguageModel, wrapLanguageModel } from "ai";
import { StepCalls } from "./step-calls.js";
import { startsCallsEarly } from "./version.js";

/** What this needs of a model's stream, in any version of the specification. */
interface Part {
  type: string;
  toolCallId?: string;
  toolName?: string;
  providerExecuted?: boolean;
  finishReason?: string | { unified: string };
}

/**
 * What a step needs on a version of the SDK that starts a tool as soon as its call has streamed: a model that
 * holds a response's calls back until it has finished, and leaves them out if it was cut off, as later versions do.
 * `messages` is the array that the SDK gave `prepareStep`.
 */
export async function wholeResponsesFrom(
  model: LanguageModel | undefined,
  messages: readonly object[],
): Promise<{ model?: LanguageModel }> {
  if (typeof model !== "object" || !(await startsCallsEarly())) return {};
  const calls = StepCalls.of(messages);
  const whole = wrapLanguageModel({
    model,
    middleware: {
      async wrapStream({ doStream }) {
        const result = await doStream();
        return { ...result, stream: result.stream.pipeThrough(holdingCalls(calls)) };
      },
    },
  });
  return { model: whole };
}

function holdingCalls<Streamed extends Part>(calls: StepCalls): TransformStream<Streamed, Streamed> {
  const held: Streamed[] = [];
  return new TransformStream({
    transform(part, controller) {
      if (part.type === "tool-call" && !part.providerExecuted) return void held.push(part);
      const reason = typeof part.finishReason === "object" ? part.finishReason.unified : part.finishReason;
      if (reason === "stop" || reason === "tool-calls") {
        calls.complete(held);
        for (const call of held.splice(0)) controller.enqueue(call);
      }
      controller.enqueue(part);
    },
  });
}
