import { jsonSchema, type LanguageModel, readUIMessageStream, tool, type UIMessage } from "ai";
import type { AgentPlan } from "chatplan";
import { planTurn } from "chatplan/ai-sdk";

const TASK = jsonSchema<{ task: string }>({
  type: "object",
  properties: {
    task: { type: "string", description: "The step's id and title, and all that the scout needs" },
  },
  required: ["task"],
});

/** A tool for the lead. Each call hands a step of the plan to a scout of its own, and calls run side by side. */
export function delegateTool(model: LanguageModel, plan: AgentPlan) {
  let scouts = 0;
  return tool({
    description:
      "Have a scout do one step of the plan. Leave the step pending: the scout starts and finishes it.",
    inputSchema: TASK,
    async execute({ task }, { toolCallId, abortSignal }) {
      const messages: UIMessage[] = [{ id: toolCallId, role: "user", parts: [{ type: "text", text: task }] }];

      const scout = plan.agent(`Scout ${++scouts}`);
      const tools = { search: searchTool(scout) };
      const stream = planTurn(scout, { messages, model, tools, abortSignal, reconcile: false });

      let report = "";
      for await (const { parts } of readUIMessageStream({ stream, terminateOnError: true })) {
        report = parts.findLast((part) => part.type === "text")?.text ?? report;
      }
      return report;
    },
  });
}

/** Stands in for real work. */
function searchTool(scout: AgentPlan) {
  return tool({
    description: "Search for offers.",
    inputSchema: jsonSchema<{ query: string }>({ type: "object", properties: { query: { type: "string" } } }),
    async execute({ query }) {
      const url = `https://example.com/offers?${new URLSearchParams({ query })}`;
      await scout.attach({ title: `Offers for ${query}`, url });
      return "There are three offers.";
    },
  });
}
