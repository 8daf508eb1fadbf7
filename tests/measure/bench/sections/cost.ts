import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIST } from "../../../../web/build/files.js";
import { type Cost, type PlanTool, play, STEPS } from "../cost/task.js";
import { bareTool, chatplanTool } from "../cost/tools.js";
import { count, printTable, rounds } from "../figures.js";
import { installPeers } from "../site.js";

const COLUMNS: Record<keyof Cost, string> = {
  calls: "Plan calls",
  requests: "Requests",
  planOnly: "Plan-only requests",
  fixed: "Fixed",
  output: "Output",
  results: "Results",
  total: "Total",
  input: "Input over all requests",
};

const built = (file: string) => import(pathToFileURL(join(DIST, file)).href);

/** Ids are random and cost different amounts, so this gives the dearest of many plays. */
async function dearest(makeTool: () => PlanTool, steps: number): Promise<Cost> {
  const costs: Cost[] = [];
  for (let round = 0; round < rounds(30); round++) costs.push(await play(makeTool(), STEPS.slice(0, steps)));
  return costs.reduce((most, each) => (each.total > most.total ? each : most));
}

export async function cost(): Promise<void> {
  installPeers();
  const { langchainTool } = await import("../cost/langchain.js");
  const { createPlans, memoryStorage } = await built("chatplan.js");
  const { instructions, toolDefinitions } = await built("tools.js");
  const plans = createPlans({ storage: memoryStorage() });
  const texts = { instructions: instructions(), definitions: toolDefinitions() };
  const chatplan = (notes: boolean) => () => chatplanTool(plans.get(crypto.randomUUID()), texts, { notes });
  const tools = {
    chatplan: chatplan(false),
    "chatplan, with a note on each step": chatplan(true),
    "LangChain's to-do middleware": langchainTool,
    "The barest whole-list tool": bareTool,
  };
  const keys = Object.keys(COLUMNS) as (keyof Cost)[];
  for (const steps of [6, 30]) {
    const rows = [];
    for (const [title, makeTool] of Object.entries(tools)) {
      const measured = await dearest(makeTool, steps);
      rows.push([title, ...keys.map((key) => count(measured[key]))]);
    }
    printTable(`A task of ${steps} steps, in o200k tokens:`, ["", ...Object.values(COLUMNS)], rows);
  }

  const levelAt = async (measure: "total" | "input") => {
    for (let steps = 1; steps <= STEPS.length; steps++) {
      const [ours, bare] = [await dearest(tools.chatplan, steps), await dearest(bareTool, steps)];
      if (ours[measure] < bare[measure]) return `from ${steps} steps`;
    }
    return "never";
  };
  console.log(
    `\nchatplan costs less than the barest tool: in total ${await levelAt("total")}, in input ${await levelAt("input")}.`,
  );
  await plans.close();
}
