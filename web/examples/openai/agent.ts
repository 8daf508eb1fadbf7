// Chat Completions, which nearly every provider speaks. For OpenAI's own models, use responses.ts.

import type { AgentPlan } from "chatplan";
import { instructions, toolDefinitions } from "chatplan/tools";
import { BRIDGE, type RunTurnOptions, runTurn } from "chatplan/turn";
import type OpenAI from "openai";

const system = { role: "system", content: instructions() } as const;
// Not strict: the client would then throw on arguments that the engine can mend.
const planTools = toolDefinitions().map((definition) => {
  return { type: "function", function: { ...definition, strict: false } } as const;
});

export interface Turn extends RunTurnOptions {
  client: OpenAI;
  model: string;
  /** ../own-loop/route.ts opens it for a visitor. */
  plan: AgentPlan;
  /** Ends with the user's message. The answer is appended, a whole step at a time. */
  messages: OpenAI.ChatCompletionMessageParam[];
  /** Those of your own tools, which `tools` runs. */
  definitions?: OpenAI.ChatCompletionTool[];
}

export function answer({ client, model, plan, messages, definitions = [], ...turn }: Turn): Promise<void> {
  const tools = [...planTools, ...definitions];

  return runTurn(plan, turn, async ({ notes, signal, run }) => {
    for (const content of notes) messages.push({ role: "user", content });
    const stream = client.chat.completions.stream(
      { model, tools, messages: [system, ...bridged(messages)] },
      { signal },
    );
    const { content, tool_calls } = await stream.finalMessage();
    const calls = (tool_calls ?? []).filter((call) => call.type === "function");
    const texts = await run(calls.map(({ function: call }) => ({ name: call.name, args: call.arguments })));
    messages.push({
      role: "assistant",
      content: content ?? "",
      ...(calls.length > 0 && { tool_calls: calls }),
    });
    for (const [i, { id }] of calls.entries())
      messages.push({ role: "tool", tool_call_id: id, content: `${texts[i]}` });
    return content ?? "";
  });
}

/** Some providers, Mistral among them, refuse a user's message straight after a tool's result. */
function bridged(messages: OpenAI.ChatCompletionMessageParam[]): OpenAI.ChatCompletionMessageParam[] {
  return messages.flatMap((message, i): OpenAI.ChatCompletionMessageParam[] => {
    const followsResult = message.role === "user" && messages[i - 1]?.role === "tool";
    return followsResult ? [{ role: "assistant", content: BRIDGE }, message] : [message];
  });
}
