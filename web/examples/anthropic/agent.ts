import type Anthropic from "@anthropic-ai/sdk";
import type { AgentPlan } from "chatplan";
import { instructions, toolDefinitions } from "chatplan/tools";
import { type RunTurnOptions, runTurn, wasStopped } from "chatplan/turn";

const system = instructions();
const planTools: Anthropic.Tool[] = toolDefinitions().map(({ name, description, parameters }) => {
  return { name, description, input_schema: parameters };
});

export interface Turn extends RunTurnOptions {
  client: Anthropic;
  model: string;
  /** ../own-loop/route.ts opens it for a visitor. */
  plan: AgentPlan;
  /** Ends with the user's message. The answer is appended, a whole step at a time. */
  messages: Anthropic.MessageParam[];
  /** Those of your own tools, which `tools` runs. */
  definitions?: Anthropic.Tool[];
}

export function answer({ client, model, plan, messages, definitions = [], ...turn }: Turn): Promise<void> {
  const tools = [...planTools, ...definitions];
  // Caching is off unless asked for. This caches all up to the last message, so a step pays for little more.
  const request = {
    model,
    system,
    tools,
    messages,
    max_tokens: 4096,
    cache_control: { type: "ephemeral" } as const,
  };

  return runTurn(plan, turn, async ({ notes, signal, run }) => {
    for (const content of notes) messages.push({ role: "user", content });
    const content = whole(await client.messages.stream(request, { signal }).finalMessage());
    const calls = content.filter((block) => block.type === "tool_use");
    const texts = await run(calls.map(({ name, input }) => ({ name, args: input })));
    const results = calls.map(({ id }, i) => ({
      type: "tool_result" as const,
      tool_use_id: id,
      content: texts[i],
      is_error: wasStopped(texts[i]),
    }));
    if (content.length > 0) messages.push({ role: "assistant", content });
    if (results.length > 0) messages.push({ role: "user", content: results });
    return content.map((block) => (block.type === "text" ? block.text : "")).join("");
  });
}

/** The blocks that may be acted on and sent back. */
function whole({ content, stop_reason }: Anthropic.Message): Anthropic.ContentBlock[] {
  // The client completes cut-off arguments by itself, and half a todo_write would drop steps.
  const called = content.some((block) => block.type === "tool_use");
  if (stop_reason !== "tool_use" && (called || stop_reason !== "end_turn")) {
    throw new Error(`The model stopped early: ${stop_reason}.`);
  }
  // A message that ends in thinking is refused.
  return content.slice(0, content.findLastIndex(({ type }) => !type.endsWith("thinking")) + 1);
}
