// Cloudflare's AIChatAgent, with the plan stored in the agent's own Durable Object. Its page is page.tsx.

import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { AIChatAgent, type OnChatMessageOptions } from "@cloudflare/ai-chat";
import { routeAgentRequest } from "agents";
import { createUIMessageStreamResponse, jsonSchema, streamText, tool } from "ai";
import { guardTools, planTools, planTurn, type TurnSettings } from "chatplan/ai-sdk";
import { type Authorize, createPlanServer, durableObjectStore } from "chatplan/cloudflare";
import { instructions } from "chatplan/tools";
import { ownsChat, signIn } from "./session";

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

const authorize: Authorize = async (request, chatId) =>
  (await ownsChat(request, chatId)) ? ["user", "steer"] : [];

export class ChatAgent extends AIChatAgent<Env> {
  plans = createPlanServer({ store: durableObjectStore(this.ctx.storage), authorize });
  // A method, not a field: AIChatAgent wraps it to serve the messages.
  override async onRequest(request: Request) {
    if (request.method !== "DELETE") return this.plans.fetch(request);
    await this.plans.open(request, this.name);
    await this.plans.delete(this.name);
    return new Response(null, { status: 204 });
  }

  override async onChatMessage(_onFinish: unknown, { abortSignal }: Partial<OnChatMessageOptions> = {}) {
    const { MODEL_URL, MODEL, MODEL_KEY } = this.env;
    const model = createOpenAICompatible({ name: "model", baseURL: MODEL_URL, apiKey: MODEL_KEY })(MODEL);

    // A message has no request of its own. Only the owner's socket gets this far.
    const plan = this.plans.get(this.name);
    const tools = { ...planTools(plan), ...guardTools(plan, { deploy }) };
    const ask = (turn: TurnSettings) => streamText({ ...turn, model, instructions: instructions(), tools });
    const stream = planTurn(plan, { messages: this.messages, abortSignal }, ask);
    return createUIMessageStreamResponse({ stream });
  }
}

/** Whoever reaches an agent has its messages, and can send it more. */
async function ownerOnly(request: Request, { name }: { name: string }): Promise<Response | undefined> {
  return (await ownsChat(request, name)) ? undefined : new Response("Not yours.", { status: 403 });
}

export default {
  async fetch(request: Request, env: Env): Promise<Response> {
    if (new URL(request.url).pathname === "/api/me") return signIn(request);
    const answer = await routeAgentRequest(request, env, {
      onBeforeConnect: ownerOnly,
      onBeforeRequest: ownerOnly,
    });
    return answer ?? new Response("Not found", { status: 404 });
  },
};
