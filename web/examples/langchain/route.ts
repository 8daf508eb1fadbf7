import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { PlanServer } from "chatplan/server";
import type { DynamicStructuredTool } from "langchain";
import { planningAgent } from "./agent.js";

/** Each rejects with `denied`, before it does anything, unless `authorize` lets the caller edit that thread. */
export function threadRoutes(model: BaseChatModel, tools: DynamicStructuredTool[], plans: PlanServer) {
  async function POST(request: Request, threadId: string): Promise<Response> {
    const plan = await plans.open(request, threadId);
    const { messages } = await request.json();
    const agent = planningAgent(model, tools, { get: () => plan });
    const config = { configurable: { thread_id: threadId }, signal: request.signal };
    const answer = await agent.invoke({ messages }, config);
    return new Response(answer.messages.at(-1)?.text);
  }

  async function DELETE(request: Request, threadId: string): Promise<Response> {
    await plans.open(request, threadId);
    await plans.delete(threadId);
    return new Response(null, { status: 204 });
  }

  return { POST, DELETE };
}
