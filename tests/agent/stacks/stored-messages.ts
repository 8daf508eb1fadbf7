// The template-shaped example, behind a page that sends only the user's message.

import { Chat } from "@ai-sdk/react";
import type { UIMessage } from "ai";
import { chatRoutes } from "../../../web/examples/stored-messages/route.js";
import type { Setup, Stack } from "../stories/stack.js";
import { anthropicModel, chatControls, overHttp, toolsOf } from "./ai-sdk.js";

export function storingApp(setup: Setup, id: string) {
  const rows = new Map<string, string>();
  const db = {
    load: async (chatId: string): Promise<UIMessage[]> => JSON.parse(rows.get(chatId) ?? "[]"),
    save: async (chatId: string, messages: UIMessage[]) => void rows.set(chatId, JSON.stringify(messages)),
    delete: async (chatId: string) => void rows.delete(chatId),
  };
  const routes = chatRoutes({
    maxSteps: setup.maxSteps,
    reconcile: setup.reconcile,
    check: setup.check,
    // The stories keep their plans as a page does, where nobody is asked.
    plans: { open: async (_request, chatId) => setup.plans.get(chatId), ...setup.plans },
    model: anthropicModel(setup.model),
    ...toolsOf(setup),
    db,
  });
  const posts: Request[] = [];
  async function route(request: Request) {
    if (request.method === "GET") return routes.resume(request, id);
    posts.push(request);
    return routes.POST(request);
  }
  const prepareSendMessagesRequest = ({ messages, body }) => ({
    body: { ...body, id, message: messages.at(-1) },
  });
  const transport = overHttp(route, { prepareSendMessagesRequest });
  return { db, routes, posts, open: (messages: UIMessage[] = []) => new Chat({ id, transport, messages }) };
}

export const storedMessages: Stack = (setup, id) => {
  const { routes, open } = storingApp(setup, id);
  return { ...chatControls(open()), stop: () => void routes.stop(new Request("http://127.0.0.1/stop"), id) };
};
