import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import {
  defaultSettingsMiddleware,
  type LanguageModel,
  type LanguageModelMiddleware,
  wrapLanguageModel,
} from "ai";
import type { Endpoint } from "./endpoint.js";
import { ModelFault } from "./failures.js";
import { fetchModel } from "./fetch.js";

const providerOptions = {
  // Each request repeats the one before it, and Anthropic caches only when asked.
  anthropic: { cacheControl: { type: "ephemeral" } },
  // The history lives in this browser, so no request refers to items that the server has kept.
  openai: { store: false },
};

export function connect(endpoint: Endpoint): LanguageModel {
  const middleware = [defaultSettingsMiddleware({ settings: { providerOptions } }), failWhenCutShort];
  return wrapLanguageModel({ model: modelAt(endpoint), middleware });
}

function modelAt({ provider, address, model, key }: Endpoint) {
  // People often paste the whole route from a provider's example.
  const baseURL = address.replace(/(\/chat\/completions|\/responses|\/messages)?\/*$/, "");
  const options = { baseURL, apiKey: key, fetch: fetchModel };
  if (provider === "openai") return createOpenAICompatible({ ...options, name: "endpoint" })(model);
  if (provider === "responses") return createOpenAI(options).responses(model);
  const headers = { "anthropic-dangerous-direct-browser-access": "true" };
  return createAnthropic({ ...options, headers })(model);
}

/**
 * The SDK lets a reply that was cut short pass for a whole one, and a broken connection past `onError`. As an
 * error in the stream, each is explained, and runs no calls.
 */
const failWhenCutShort: LanguageModelMiddleware = {
  async wrapStream({ doStream, params: { abortSignal } }) {
    const { stream, ...rest } = await doStream();
    const reader = stream.getReader();
    let finished = false;
    const checked = new ReadableStream({
      async pull(controller) {
        try {
          const { done, value } = await reader.read();
          if (done && finished) return controller.close();
          if (done) throw new ModelFault("closedEarly");
          if (value.type === "finish") checkReason(value.finishReason.unified);
          finished ||= value.type === "finish";
          controller.enqueue(value);
        } catch (error) {
          abortSignal?.throwIfAborted();
          controller.enqueue({ type: "error", error });
          controller.close();
        }
      },
      cancel: (reason) => reader.cancel(reason),
    });
    return { ...rest, stream: checked };
  },
};

function checkReason(reason: string): void {
  if (reason === "length") throw new ModelFault("tokenLimit");
  if (reason === "content-filter") throw new ModelFault("filtered");
  if (reason === "interrupted") throw new ModelFault("closedEarly");
}
