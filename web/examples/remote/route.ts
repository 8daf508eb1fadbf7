// The routes of an app whose plans are on the Go server or the Worker. That server knows no users, so a token
// is the app's word, and is signed only once the app has checked whose chat it is.

import { createUIMessageStreamResponse, type LanguageModel } from "ai";
import { planTurn } from "chatplan/ai-sdk";
import { remotePlan, signToken } from "chatplan/remote";

export interface App {
  model: LanguageModel;
  /** The plan server's address and its `CHATPLAN_SECRET`. */
  url: string;
  secret: string;
  /** Whether the user who is signed in owns the chat. */
  ownsChat(request: Request, chatId: string): Promise<boolean>;
}

const refuse = () => new Response("Not yours.", { status: 403 });

export function chatRoutes({ model, url, secret, ownsChat }: App) {
  const planOf = (chatId: string) =>
    remotePlan({ url, chatId, token: (chat) => signToken({ secret, chat, roles: ["agent", "user"] }) });

  /** For `useChat`. */
  async function POST(request: Request): Promise<Response> {
    const { id, messages } = await request.json();
    if (!(await ownsChat(request, id))) return refuse();
    const stream = planTurn(planOf(id), { messages, model, abortSignal: request.signal });
    return createUIMessageStreamResponse({ stream });
  }

  /** For the page's `sync.token`. Its socket ends with the token, and so soon after a sign-out. */
  async function pageToken(request: Request, chat: string): Promise<Response> {
    if (!(await ownsChat(request, chat))) return refuse();
    const token = await signToken({ secret, chat, roles: ["user", "steer"], ttlSeconds: 300 });
    return new Response(token, { headers: { "cache-control": "no-store" } });
  }

  async function DELETE(request: Request, id: string): Promise<Response> {
    if (!(await ownsChat(request, id))) return refuse();
    await planOf(id).delete();
    return new Response(null, { status: 204 });
  }

  return { POST, pageToken, DELETE };
}
