// Stands in for your model and your tools.

import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { jsonSchema, type LanguageModel, tool } from "ai";

export interface Env {
  /** Any OpenAI-compatible endpoint, a model of it, and its key if it needs one. */
  MODEL_URL: string;
  MODEL: string;
  MODEL_KEY?: string;
}

export function modelOf({ MODEL_URL, MODEL, MODEL_KEY }: Env): LanguageModel {
  return createOpenAICompatible({ name: "model", baseURL: MODEL_URL, apiKey: MODEL_KEY })(MODEL);
}

const inputSchema = jsonSchema({ type: "object", properties: {} });

export const tools = {
  deploy: tool({ description: "Deploy the site.", inputSchema, execute: async () => "Deployed." }),
  // It has no `execute`, so the page answers it.
  timezone: tool({ description: "Get the user's time zone.", inputSchema }),
};
