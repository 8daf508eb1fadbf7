// A chat in the shape of Vercel's chatbot template: the server keeps the messages, takes only the user's last
// one from the page, and can resume an answer after a reload. The page needs nothing of chatplan's but the panel.

import {
  createUIMessageStreamResponse,
  type LanguageModel,
  type ToolSet,
  UI_MESSAGE_STREAM_HEADERS,
  type UIMessage,
} from "ai";
import { planTurn, type TurnOptions } from "chatplan/ai-sdk";
import { ChatplanError, type PlanServer } from "chatplan/server";

export interface App extends TurnOptions {
  model: LanguageModel;
  /** What `createPlanServer` gives. Its `authorize` says who owns a chat. */
  plans: PlanServer;
  /** A hold stops these, but for those in `unguarded`, which only read. */
  tools: ToolSet;
  unguarded?: string[];
  db: {
    load(chatId: string): Promise<UIMessage[]>;
    save(chatId: string, messages: UIMessage[]): Promise<void>;
    delete(chatId: string): Promise<void>;
  };
}

/** Each route begins with `plans.open`, so each is the chat's owner's alone. */
export function chatRoutes({ plans, db, ...options }: App) {
  /** The answers that are being written. With several processes, keep them in Redis, as the template does. */
  const running = new Map<
    string,
    { controller: AbortController; sse: ReadableStream<string>; saved: Promise<void> }
  >();

  async function POST(request: Request): Promise<Response> {
    const { id, message, review } = await request.json();
    const plan = await plans.open(request, id);
    if (message?.role !== "user") return new Response("Send the user's message.", { status: 400 });
    await stopAnswer(id);
    // For a regenerate or an edit the page sends a stored message again, with its id.
    const stored = await db.load(id);
    const replaced = stored.findIndex((old) => old.id === message.id);
    const messages: UIMessage[] = [...(replaced < 0 ? stored : stored.slice(0, replaced)), message];
    await db.save(id, messages);
    const controller = new AbortController();

    const answer = planTurn(plan, {
      ...options,
      messages,
      review,
      abortSignal: controller.signal,
      ui: { onEnd: (ended) => db.save(id, ended.messages) },
    });

    return createUIMessageStreamResponse({
      stream: answer,
      // The stream ends once the answer is saved.
      consumeSseStream({ stream }) {
        const [sse, copy] = stream.tee();
        const saved = copy.pipeTo(new WritableStream()).catch(console.error);
        running.set(id, { controller, sse, saved: saved.then(() => void running.delete(id)) });
      },
    });
  }

  /** For `useChat({ resume: true })`: the running answer from its start. */
  async function resume(request: Request, id: string): Promise<Response> {
    await plans.open(request, id);
    const answer = running.get(id);
    if (!answer) return new Response(null, { status: 204 });
    const [kept, sent] = answer.sse.tee();
    answer.sse = kept;
    return new Response(sent.pipeThrough(new TextEncoderStream()), { headers: UI_MESSAGE_STREAM_HEADERS });
  }

  /** A closed connection may be a reload, so the Stop button needs a request of its own. */
  async function stop(request: Request, id: string): Promise<Response> {
    await plans.open(request, id);
    await stopAnswer(id);
    return new Response(null, { status: 204 });
  }

  /** The plan goes before the chat's own rows, so that a failure leaves a chat which can be deleted again. */
  async function DELETE(request: Request, id: string): Promise<Response> {
    await plans.open(request, id);
    await stopAnswer(id);
    await plans.delete(id);
    await db.delete(id);
    return new Response(null, { status: 204 });
  }

  async function stopAnswer(chatId: string): Promise<void> {
    const answer = running.get(chatId);
    answer?.controller.abort();
    await answer?.saved;
  }

  return {
    POST: (request: Request) => POST(request).catch(refuse),
    DELETE: (request: Request, id: string) => DELETE(request, id).catch(refuse),
    resume: (request: Request, id: string) => resume(request, id).catch(refuse),
    stop: (request: Request, id: string) => stop(request, id).catch(refuse),
  };
}

function refuse(error: unknown): Response {
  if (error instanceof ChatplanError && error.code === "denied")
    return new Response("Not yours.", { status: 403 });
  throw error;
}
