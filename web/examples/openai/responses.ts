// The Responses API, which OpenAI's newest models need in order to call tools.

import type { AgentPlan } from "chatplan";
import { instructions, toolDefinitions } from "chatplan/tools";
import { type RunTurnOptions, runTurn } from "chatplan/turn";
import type OpenAI from "openai";

type Item = OpenAI.Responses.ResponseInputItem;

// Left unsaid, `strict` is on, which makes every optional argument required.
const planTools = toolDefinitions().map((tool) => ({ ...tool, type: "function" as const, strict: false }));

export interface Turn extends RunTurnOptions {
  client: OpenAI;
  model: string;
  /** ../own-loop/route.ts opens it for a visitor. */
  plan: AgentPlan;
  /** Ends with the user's message. The answer is appended, a whole step at a time. */
  messages: Item[];
  /** Those of your own tools, which `tools` runs. */
  definitions?: OpenAI.Responses.Tool[];
}

export function answer({ client, model, plan, messages, definitions = [], ...turn }: Turn): Promise<void> {
  const request = {
    model,
    instructions: instructions(),
    tools: [...planTools, ...definitions],
    input: messages,
  };

  return runTurn(plan, turn, async ({ notes, signal, run }) => {
    for (const content of notes) messages.push({ role: "user", content });
    const output = await whole(await client.responses.create({ ...request, stream: true }, { signal }));
    const calls = output.filter((item) => item.type === "function_call");
    const texts = await run(calls.map((call) => ({ name: call.name, args: call.arguments })));
    messages.push(...(output as Item[]));
    for (const [i, { call_id }] of calls.entries()) {
      messages.push({ type: "function_call_output", call_id, output: `${texts[i]}` });
    }
    const parts = output.flatMap((item) => (item.type === "message" ? item.content : []));
    return parts.map((part) => (part.type === "output_text" ? part.text : "")).join("");
  });
}

/** The items that may be acted on and sent back. An app shows the text's deltas from here. */
async function whole(events: AsyncIterable<OpenAI.Responses.ResponseStreamEvent>) {
  for await (const event of events) {
    if (event.type !== "response.completed") continue;
    // Reasoning with no item after it is refused.
    const { output } = event.response;
    return output.slice(0, output.findLastIndex(({ type }) => type !== "reasoning") + 1);
  }
  throw new Error("The model stopped early.");
}
