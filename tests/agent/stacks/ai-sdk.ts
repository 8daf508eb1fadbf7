// The AI SDK's real chat, in the terms that versions 5, 6 and 7 share.

import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { Chat } from "@ai-sdk/react";
import {
  type ChatTransport,
  convertToModelMessages,
  createUIMessageStream,
  createUIMessageStreamResponse,
  DefaultChatTransport,
  lastAssistantMessageIsCompleteWithToolCalls,
  streamText,
  tool,
  type UIMessage,
} from "ai";
import { guardTools, planTools, planTransport, planTurn, repairPlanCall } from "chatplan/ai-sdk";
import { instructions } from "chatplan/tools";
import { z } from "zod";
import type { Model } from "../model-server.js";
import type { Controls, Setup, Stack } from "../stories/stack.js";

export const openaiModel = ({ url }: Model) =>
  createOpenAICompatible({ name: "test", baseURL: url })("model");
export const anthropicModel = ({ url }: Model) =>
  createAnthropic({ baseURL: url, apiKey: "key" })("claude-sonnet-4-5");
export const webSearch = createAnthropic({}).tools.webSearch_20250305();

const ownTools = ({ deploy, search }: Setup) => ({
  ...(deploy && { deploy: tool({ inputSchema: z.object({}), execute: deploy }) }),
  ...(search && { search: tool({ inputSchema: z.object({}), execute: search }) }),
});

const UNGUARDED = { unguarded: ["search"] };

/** For planTurn's options. */
export const toolsOf = (setup: Setup) => ({ tools: ownTools(setup), ...(setup.search && UNGUARDED) });

/** Messages and chunks cross as JSON and server-sent events, though no socket is opened. */
export function overHttp(
  route: (request: Request) => Promise<Response>,
  options = {},
): ChatTransport<UIMessage> {
  return new DefaultChatTransport({
    api: "http://127.0.0.1/chat",
    fetch(url, init) {
      const request = new Request(url, init);
      // As a server holds its request. In Node, the signal of one that was collected never fires.
      init?.signal?.addEventListener("abort", () => request);
      return route(request);
    },
    ...options,
  });
}

export function chatControls(chat: Chat<UIMessage>): Controls {
  return {
    send: (text, body) => chat.sendMessage({ text }, { body }),
    regenerate: () => chat.regenerate(),
    edit: (text) => chat.sendMessage({ text, messageId: chat.messages[0]?.id }),
    stop: () => void chat.stop(),
  };
}

export const settings = { system: instructions(), maxRetries: 0, onError() {} };

/** The route has only the definitions of the plan's tools, unless it has a tool to guard. */
const withTransport =
  (provider: typeof openaiModel): Stack =>
  (setup, id) => {
    const { model, plans, maxSteps, reconcile, check } = setup;
    async function route(request: Request) {
      const { messages } = await request.json();
      const plan = plans.get(id);
      return streamText({
        ...settings,
        model: provider(model),
        messages: await convertToModelMessages(messages),
        abortSignal: request.signal,
        experimental_repairToolCall: repairPlanCall,
        ...(setup.deploy
          ? {
              tools: { ...planTools(plan), ...guardTools(plan, ownTools(setup), UNGUARDED) },
            }
          : { tools: planTools() }),
      }).toUIMessageStreamResponse({ originalMessages: messages });
    }
    const review = ({ body }) => Boolean(body?.review);
    const transport = planTransport(overHttp(route), plans, { maxSteps, reconcile, check, review });
    // The route makes one step a request, so this goes on after one that had only the app's own tools.
    const sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithToolCalls;
    return chatControls(new Chat({ id, transport, ...(setup.deploy && { sendAutomaticallyWhen }) }));
  };

export const withTurn =
  (provider: typeof openaiModel): Stack =>
  (setup, id) => {
    async function route(request: Request) {
      const { messages, review } = await request.json();
      const plan = setup.plans.get(id);
      const tools = { ...planTools(plan), ...guardTools(plan, ownTools(setup), UNGUARDED) };
      const answer = planTurn(
        plan,
        { ...setup, messages, review, abortSignal: request.signal, onError: String },
        (turn) => streamText({ ...turn, ...settings, model: provider(setup.model), tools }),
      );
      const stream = createUIMessageStream({
        originalMessages: messages,
        execute: ({ writer }) => writer.merge(answer),
      });
      return createUIMessageStreamResponse({ stream });
    }
    return chatControls(new Chat({ id, transport: overHttp(route) }));
  };

const withOneCall =
  (provider: typeof openaiModel): Stack =>
  (setup, id) => {
    const { model, plans, maxSteps, reconcile, check } = setup;
    async function route(request: Request) {
      const { messages, review } = await request.json();
      const stream = planTurn(plans.get(id), {
        ...{ messages, review, maxSteps, reconcile, check, abortSignal: request.signal },
        ...{ model: provider(model), maxRetries: 0, onError() {}, ...toolsOf(setup) },
        ui: { onError: String },
      });
      return createUIMessageStreamResponse({ stream });
    }
    return chatControls(new Chat({ id, transport: overHttp(route) }));
  };

export const STACKS = {
  "planTransport, OpenAI format": withTransport(openaiModel),
  "planTransport, Anthropic format": withTransport(anthropicModel),
  "planTurn, OpenAI format": withTurn(openaiModel),
  "planTurn with the app's options, Anthropic format": withOneCall(anthropicModel),
};

// For the cases that each version must pass with its own copy of these.
export * as react from "@ai-sdk/react";
export * as ai from "ai";
export * as chatplan from "chatplan/ai-sdk";
export { answer as ownRequest } from "../../../web/examples/own-request/answer.js";
