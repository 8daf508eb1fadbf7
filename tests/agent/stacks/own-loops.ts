// The examples that use a provider's own client.

import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import * as anthropic from "../../../web/examples/anthropic/agent.js";
import * as completions from "../../../web/examples/openai/agent.js";
import * as responses from "../../../web/examples/openai/responses.js";
import type { Model } from "../model-server.js";
import { listControls, type Stack } from "../stories/stack.js";

const NO_ARGUMENTS = { type: "object", properties: {} };

const openaiClient = ({ url }: Model) => new OpenAI({ baseURL: url, apiKey: "key", maxRetries: 0 });
const anthropicClient = ({ origin }: Model) =>
  new Anthropic({ baseURL: origin, apiKey: "key", maxRetries: 0 });

const stackOf =
  (answer, clientOf, define: (name: string) => object): Stack =>
  ({ model, plans, deploy, search, ...options }, chatId) =>
    listControls(
      (content) => ({ role: "user", content }),
      (asking) =>
        answer({
          client: clientOf(model),
          model: "model",
          plan: plans.get(chatId),
          ...(deploy && {
            definitions: ["deploy", "search"].map(define),
            tools: { deploy, search },
            unguarded: ["search"],
          }),
          ...options,
          ...asking,
        }),
    );

const defined = (name: string) => ({ name, parameters: NO_ARGUMENTS, strict: false });

export const STACKS = {
  "openai, Chat Completions": stackOf(completions.answer, openaiClient, (name) => ({
    type: "function",
    function: defined(name),
  })),
  "openai, Responses": stackOf(responses.answer, openaiClient, (name) => ({
    type: "function",
    ...defined(name),
  })),
  "@anthropic-ai/sdk": stackOf(anthropic.answer, anthropicClient, (name) => ({
    name,
    input_schema: NO_ARGUMENTS,
  })),
};
