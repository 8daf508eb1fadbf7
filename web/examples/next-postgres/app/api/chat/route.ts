import { createUIMessageStreamResponse } from "ai";
import { planTurn } from "chatplan/ai-sdk";
import { model, tools } from "../../../lib/agent";
import { claimChat, deleteChat, ownsChat, saveMessages } from "../../../lib/chats";
import { plans } from "../../../lib/plans";

export async function POST(request: Request) {
  const { id, messages } = await request.json();
  if (!(await claimChat(request, id))) return new Response("Not yours.", { status: 403 });
  const stream = planTurn(await plans.open(request, id), {
    messages,
    model,
    instructions: "You help to ship a website.",
    tools,
    abortSignal: request.signal,
    ui: { onEnd: (answered) => saveMessages(id, answered.messages) },
  });
  return createUIMessageStreamResponse({ stream });
}

export async function DELETE(request: Request) {
  const { id } = await request.json();
  if (!(await ownsChat(request, id))) return new Response("Not yours.", { status: 403 });
  await plans.delete(id);
  await deleteChat(id);
  return new Response(null, { status: 204 });
}
