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
  (answer, clientOf, definition: object): Stack =>
  ({ model, plans, deploy, ...options }, chatId) =>
    listControls(
      (content) => ({ role: "user", content }),
      (asking) =>
        answer({
          client: clientOf(model),
          model: "model",
          plan: plans.get(chatId),
          ...(deploy && { definitions: [definition], guarded: { deploy } }),
          ...options,
          ...asking,
        }),
    );

const DEPLOY = { name: "deploy", parameters: NO_ARGUMENTS, strict: false };

export const STACKS = {
  "openai, Chat Completions": stackOf(completions.answer, openaiClient, {
    type: "function",
    function: DEPLOY,
  }),
  "openai, Responses": stackOf(responses.answer, openaiClient, { type: "function", ...DEPLOY }),
  "@anthropic-ai/sdk": stackOf(anthropic.answer, anthropicClient, {
    name: "deploy",
    input_schema: NO_ARGUMENTS,
  }),
};
