// A chat in the shape of Vercel's chatbot template: the server keeps the messages, takes only the user's last
// one from the page, and can resume an answer after a reload. The page needs nothing of chatplan's but the panel.

import {
  createUIMessageStream,
  createUIMessageStreamResponse,
  type LanguageModel,
  streamText,
  type ToolSet,
  UI_MESSAGE_STREAM_HEADERS,
  type UIMessage,
} from "ai";
import type { AgentPlan } from "chatplan";
import { guardTools, planTools, planTurn, type TurnOptions } from "chatplan/ai-sdk";
import { instructions } from "chatplan/tools";

export interface App extends TurnOptions {
  model: LanguageModel;
  /** What `createPlanServer` gives, from `chatplan/server`. */
  plans: { get(chatId: string): AgentPlan };
  /** A hold stops these. */
  ownTools: ToolSet;
  db: {
    load(chatId: string): Promise<UIMessage[]>;
    save(chatId: string, messages: UIMessage[]): Promise<void>;
  };
}

/** An app checks in each of these that the signed-in user owns the chat. */
export function chatRoutes({ model, plans, ownTools, db, ...options }: App) {
  /** The answers that are being written. With several processes, keep them in Redis, as the template does. */
  const running = new Map<
    string,
    { stop: AbortController; sse: ReadableStream<string>; saved: Promise<void> }
  >();

  async function POST(request: Request): Promise<Response> {
    const { id, message, review } = await request.json();
    if (message?.role !== "user") return new Response("Send the user's message.", { status: 400 });
    await stopAnswer(id);
    // For a regenerate or an edit the page sends a stored message again, with its id.
    const stored = await db.load(id);
    const replaced = stored.findIndex((old) => old.id === message.id);
    const messages: UIMessage[] = [...(replaced < 0 ? stored : stored.slice(0, replaced)), message];
    await db.save(id, messages);
    const stop = new AbortController();

    const plan = plans.get(id);
    const tools = { ...planTools(plan), ...guardTools(plan, ownTools) };
    const answer = planTurn(plan, { ...options, messages, review, abortSignal: stop.signal }, (turn) =>
      streamText({ ...turn, model, instructions: instructions(), tools }),
    );

    return createUIMessageStreamResponse({
      stream: createUIMessageStream({
        originalMessages: messages,
        execute: ({ writer }) => writer.merge(answer),
        onEnd: (ended) => db.save(id, ended.messages),
      }),
      // Reading a copy to its end gets the answer saved whether or not the page stays.
      consumeSseStream({ stream }) {
        const [sse, copy] = stream.tee();
        const saved = copy.pipeTo(new WritableStream()).catch(console.error);
        running.set(id, { stop, sse, saved: saved.then(() => void running.delete(id)) });
      },
    });
  }

  /** For `useChat({ resume: true })`: the running answer from its start. */
  function resume(chatId: string): Response {
    const answer = running.get(chatId);
    if (!answer) return new Response(null, { status: 204 });
    const [kept, sent] = answer.sse.tee();
    answer.sse = kept;
    return new Response(sent.pipeThrough(new TextEncoderStream()), { headers: UI_MESSAGE_STREAM_HEADERS });
  }

  /** A closed connection may be a reload, so the Stop button needs a request of its own. */
  async function stopAnswer(chatId: string): Promise<void> {
    const answer = running.get(chatId);
    answer?.stop.abort();
    await answer?.saved;
  }

  return { POST, resume, stopAnswer };
}
