// Cloudflare's AIChatAgent, with the plan stored in the agent's own Durable Object. Its page is page.tsx.

import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { AIChatAgent, type OnChatMessageOptions } from "@cloudflare/ai-chat";
import { routeAgentRequest } from "agents";
import { createUIMessageStreamResponse, jsonSchema, streamText, tool } from "ai";
import { guardTools, planTools, planTurn, type TurnSettings } from "chatplan/ai-sdk";
import { type Authorize, createPlanServer, durableObjectStore } from "chatplan/cloudflare";
import { instructions } from "chatplan/tools";

interface Env {
  /** Any OpenAI-compatible endpoint, a model of it, and its key if it needs one. */
  MODEL_URL: string;
  MODEL: string;
  MODEL_KEY?: string;
}

const deploy = tool({
  description: "Deploy the site.",
  inputSchema: jsonSchema({ type: "object", properties: {} }),
  execute: async () => "Deployed.",
});

/** Stands in for your sign-in, which says whether the request's user owns the chat. */
const authorize: Authorize = (_request, chatId) => (chatId === "my-chat" ? ["user", "steer"] : []);

export class ChatAgent extends AIChatAgent<Env> {
  plans = createPlanServer({ store: durableObjectStore(this.ctx.storage), authorize });
  // A method, not a field: AIChatAgent wraps it to serve the messages.
  override onRequest(request: Request) {
    return this.plans.fetch(request);
  }

  override async onChatMessage(_onFinish: unknown, { abortSignal }: Partial<OnChatMessageOptions> = {}) {
    const { MODEL_URL, MODEL, MODEL_KEY } = this.env;
    const model = createOpenAICompatible({ name: "model", baseURL: MODEL_URL, apiKey: MODEL_KEY })(MODEL);

    const plan = this.plans.get(this.name);
    const tools = { ...planTools(plan), ...guardTools(plan, { deploy }) };
    const ask = (turn: TurnSettings) => streamText({ ...turn, model, instructions: instructions(), tools });
    const stream = planTurn(plan, { messages: this.messages, abortSignal }, ask);
    return createUIMessageStreamResponse({ stream });
  }
}

export default {
  // Whoever reaches an agent has its messages, so check your sign-in here too.
  async fetch(request: Request, env: Env): Promise<Response> {
    return (await routeAgentRequest(request, env)) ?? new Response("Not found", { status: 404 });
  },
};
