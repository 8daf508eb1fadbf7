import { createUIMessageStreamResponse, type LanguageModel, streamText } from "ai";
import { planTools, planTurn } from "chatplan/ai-sdk";
import { remotePlan, signToken } from "chatplan/remote";
import { instructions } from "chatplan/tools";

/** A route for `useChat` whose plans are on the Go server or the Worker. `url` and `secret` are that server's. */
export function chatRoute(model: LanguageModel, url: string, secret: string) {
  const token = (chat: string) => signToken({ secret, chat, roles: ["agent"] });

  return async (request: Request): Promise<Response> => {
    // An app checks here that the signed-in user owns the chat `id`.
    const { id, messages } = await request.json();
    const plan = remotePlan({ url, chatId: id, token });
    const stream = planTurn(plan, { messages, abortSignal: request.signal }, (turn) =>
      streamText({ ...turn, model, instructions: instructions(), tools: planTools(plan) }),
    );
    return createUIMessageStreamResponse({ stream });
  };
}
