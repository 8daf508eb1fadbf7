import { generateId } from "ai";
import { type Message, textOf } from "../chat/conversations.js";
import { PACES, pace } from "./pace.js";
import { type Move, nextMove } from "./script.js";
import { type Model, situationIn } from "./situation.js";

type Part = Awaited<ReturnType<Model["doStream"]>>["stream"] extends ReadableStream<infer T> ? T : never;

const NO_USAGE = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** The script in the shape of a model, so that Stop, regenerate and the activity need no second path. */
export function tourModel(ask: Message | undefined): Model {
  return {
    specificationVersion: "v4",
    provider: "chatplan-demo",
    modelId: "tour",
    supportedUrls: {},
    doGenerate: () => Promise.reject(new Error("The tour only streams.")),
    async doStream({ prompt, abortSignal }) {
      const parts = perform(nextMove(situationIn(prompt, ask ? textOf(ask) : "", ask?.metadata?.reason)));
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
