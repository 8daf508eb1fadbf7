import { generateId, type LanguageModel } from "ai";
import { PACES, pace } from "./pace.js";
import type { Move, Outcome, Tour } from "./script.js";

type Model = Extract<LanguageModel, { specificationVersion: "v4" }>;
type Prompt = Parameters<Model["doStream"]>[0]["prompt"];
type Part = Awaited<ReturnType<Model["doStream"]>>["stream"] extends ReadableStream<infer T> ? T : never;

const NO_USAGE = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** The script in the shape of a model, so that Stop, regenerate and the activity need no second path. */
export function tourModel(tour: Tour): Model {
  return {
    specificationVersion: "v4",
    provider: "chatplan-demo",
    modelId: "tour",
    supportedUrls: {},
    doGenerate: () => Promise.reject(new Error("The tour only streams.")),
    async doStream({ prompt, abortSignal }) {
      const parts = perform(tour.nextMove(lastOutcomesIn(prompt)));
      const stream = new ReadableStream<Part>({
        async pull(controller) {
          const next = await parts.next();
          abortSignal?.throwIfAborted();
          if (next.done) controller.close();
          else controller.enqueue(next.value);
        },
      });
      return { stream };
    },
  };
}

/** The results of the last response that made any calls. */
function lastOutcomesIn(prompt: Prompt): Outcome[] {
  const results = prompt.findLast((message) => message.role === "tool")?.content ?? [];
  return results
    .filter((part) => part.type === "tool-result")
    .map(({ toolName: tool, output }) => {
      if (output.type === "json") return { tool, report: Object(output.value) };
      const text = "value" in output ? String(output.value) : "";
      return output.type === "text" ? { tool, text } : { tool, error: text };
    });
}

async function* perform({ say, calls }: Move): AsyncGenerator<Part> {
  for (const paragraph of say) yield* speak(paragraph);
  for (const { tool, input } of calls) {
    yield { type: "tool-call", toolCallId: generateId(), toolName: tool, input: JSON.stringify(input) };
  }
  const unified = calls.length > 0 ? "tool-calls" : "stop";
  yield { type: "finish", finishReason: { unified, raw: undefined }, usage: NO_USAGE };
}

async function* speak(text: string): AsyncGenerator<Part> {
  const id = generateId();
  yield { type: "text-start", id };
  for (const delta of text.split(/(?= )/)) {
    yield { type: "text-delta", id, delta };
    // A hidden tab's timers fire once a second at best.
    const pause = document.hidden ? 0 : PACES[pace.get()].word;
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
  }
  yield { type: "text-end", id };
}
