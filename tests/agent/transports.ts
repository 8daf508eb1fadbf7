import {
  type ChatTransport,
  convertToModelMessages,
  createUIMessageStreamResponse,
  DirectChatTransport,
  type LanguageModel,
  streamText,
  ToolLoopAgent,
  toUIMessageStream,
  type UIMessage,
} from "ai";
import { planTools, repairPlanCall } from "chatplan/ai-sdk";
import { instructions } from "chatplan/tools";
import { overHttp } from "./stacks/ai-sdk.js";

export { anthropicModel, openaiModel, overHttp } from "./stacks/ai-sdk.js";

const settings = (model: LanguageModel) => ({
  model,
  instructions: instructions(),
  tools: planTools(),
  repairToolCall: repairPlanCall,
  maxRetries: 0,
});

/** The model is called from a route. */
export function viaRoute(
  model: LanguageModel,
  overrides: object = {},
  ui: object = {},
): ChatTransport<UIMessage> {
  async function route(request: Request) {
    const { messages } = await request.json();
    const { stream } = streamText({
      ...settings(model),
      messages: await convertToModelMessages(messages),
      abortSignal: request.signal,
      onError() {},
      ...overrides,
    });
    return createUIMessageStreamResponse({
      stream: toUIMessageStream({ stream, originalMessages: messages, ...ui }),
    });
  }
  return overHttp(route);
}

/** The whole agent is in the page. */
export function inPage(model: LanguageModel, overrides: object = {}): ChatTransport<UIMessage> {
  const agent = new ToolLoopAgent({ ...settings(model), onError() {}, ...overrides });
  return new DirectChatTransport({ agent }) as ChatTransport<UIMessage>;
}
