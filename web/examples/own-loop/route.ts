// The routes around a loop of your own, such as `answer` in ../openai/agent.ts or ../anthropic/agent.ts.

import type { AgentPlan } from "chatplan";
import type { PlanServer } from "chatplan/server";
import type { RunTurnOptions } from "chatplan/turn";

/** Appends the answer to `messages`. */
type Loop<Message> = (turn: RunTurnOptions & { plan: AgentPlan; messages: Message[] }) => Promise<void>;

/** Each rejects with `denied`, before it does anything, unless `authorize` lets the caller edit that chat. */
export function chatRoutes<Message>(plans: PlanServer, answer: Loop<Message>) {
  async function POST(request: Request, chatId: string): Promise<Response> {
    const plan = await plans.open(request, chatId);
    const { messageId, messages } = await request.json();
    await answer({ plan, messages, key: messageId, signal: request.signal });
    return Response.json(messages);
  }

  async function DELETE(request: Request, chatId: string): Promise<Response> {
    await plans.open(request, chatId);
    await plans.delete(chatId);
    return new Response(null, { status: 204 });
  }

  return { POST, DELETE };
}
