// Stands in for your model and your tools.

import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { jsonSchema, tool } from "ai";

const { MODEL_URL = "http://localhost:11434/v1", MODEL = "qwen3", MODEL_KEY } = process.env;

export const model = createOpenAICompatible({ name: "model", baseURL: MODEL_URL, apiKey: MODEL_KEY })(MODEL);

export const tools = {
  deploy: tool({
    description: "Deploy the site.",
    inputSchema: jsonSchema({ type: "object", properties: {} }),
    execute: async () => "Deployed.",
  }),
};
