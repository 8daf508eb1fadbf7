import { AIChatAgent, type OnChatMessageOptions } from "@cloudflare/ai-chat";
import { createUIMessageStreamResponse } from "ai";
import { planTurn } from "chatplan/ai-sdk";
import { agentPlans } from "chatplan/cloudflare";
import { type Env, modelOf, tools } from "./model";
import { ownsChat } from "./session";

export class ChatAgent extends AIChatAgent<Env> {
  plans = agentPlans(this, { authorize: ownsChat });

  override async onChatMessage(_onFinish: unknown, options?: OnChatMessageOptions) {
    const stream = planTurn(this.plans.get(this.name), {
      messages: this.messages,
      model: modelOf(this.env),
      tools,
      abortSignal: options?.abortSignal,
    });
    return createUIMessageStreamResponse({ stream });
  }
}
