// The tour's own tools, which stand in for an app's. Their work is pretend, and what they do to the plan is real.

import { jsonSchema, tool } from "ai";
import type { Item, Plan } from "chatplan";
import { guardTools, planTools } from "chatplan/ai-sdk";
import type { ToolNames } from "chatplan/panel";
import { takeTime } from "./pace.js";
import { findStep, type Step } from "./stories.js";

const DROPPED = "The step is no longer in progress, so the work was dropped.";

/** What the Tasks panel and the transcript call them. */
export const TOOL_NAMES: ToolNames = {
  work: "Do the work",
  run_tests: "Run the tests",
  delegate: "Hand to another agent",
};

export function tourTools(plan: Plan) {
  const work = tool({
    description: "Does the step that you have in progress.",
    inputSchema: jsonSchema<object>({ type: "object" }),
    execute: (_, { abortSignal }) => doStep(plan, undefined, abortSignal),
  });
  const run_tests = tool({
    description: "Runs the project's tests.",
    inputSchema: jsonSchema<object>({ type: "object" }),
    execute: (_, { abortSignal }) => runTests(plan, abortSignal),
  });
  // It needs no guard: the other agent's first act is to start the step, which a hold refuses.
  const delegate = tool({
    description: "Has another agent do a step.",
    inputSchema: jsonSchema<{ id: string }>({ type: "object", properties: { id: { type: "string" } } }),
    execute: ({ id }, { abortSignal }) => runHelper(plan, id, abortSignal),
  });
  return { ...planTools(plan), ...guardTools(plan, { work, run_tests }), delegate };
}

/**
 * The app's own test of a step that the agent calls done. A real one would run the tests. These pretend ones pass
 * once the step has been worked on, which the plan remembers through a reload and forgets on a regenerate.
 */
export function checkStep(item: Item): true | string | undefined {
  const tests = storyStep(item)?.tests;
  if (!tests) return undefined;
  return item.work?.some(({ tool }) => tool === "work") || tests.failure;
}

async function runTests(plan: Plan, signal?: AbortSignal): Promise<string> {
  await takeTime(plan.chatId, signal);
  signal?.throwIfAborted();
  const item = stepOf(plan, undefined);
  if (!item) return DROPPED;
  const verdict = checkStep(item);
  if (typeof verdict === "string") throw new Error(`Failure on ${item.id}: ${verdict}`);
  return `Report on ${item.id}: ${storyStep(item)?.tests?.success ?? "The tests pass."}`;
}

async function runHelper(plan: Plan, id: string, signal?: AbortSignal): Promise<string> {
  const name = findStep(itemsOf(plan).find((item) => item.id === id)?.title)?.helper ?? "Helper";
  const helper = plan.agent(name);
  helper.setActivity("working");
  try {
    const started = await helper.call("todo_update", { id, status: "in_progress" });
    if (!started.ok) return started.text;
    const report = await doStep(plan, name, signal);
    if (!stepOf(plan, name)) return report;
    const { text } = await helper.call("todo_update", { id, status: "done" });
    // The rest of the text is advice and news for the helper. The lead gets its own.
    return `${report}\n${text.split("\n")[0]}`;
  } finally {
    helper.setActivity("idle");
    await helper.release();
  }
}

async function doStep(plan: Plan, name: string | undefined, signal?: AbortSignal): Promise<string> {
  if (!stepOf(plan, name)) return "Nothing is in progress.";
  await takeTime(plan.chatId, signal);
  signal?.throwIfAborted();
  // Meanwhile the user may have reworded the step, or taken it away.
  const item = stepOf(plan, name);
  if (!item) return DROPPED;
  const step = storyStep(item);
  if (step?.link) await (name ? plan.agent(name) : plan).attach(step.link);
  // An answer in the panel is the user's comment, and one in the chat becomes the step's note.
  if (step?.question && !item.userNote && !item.note) return `Question on ${item.id}: ${step.question}`;
  const outcome = (item.userNote && step?.revised) || step?.outcome;
  return `Report on ${item.id}: ${name ? `${name}: ` : ""}${outcome ?? `I've done “${item.title}”.`}`;
}

function storyStep({ origin, title }: Item): Step | undefined {
  return origin === "agent" ? findStep(title) : undefined;
}

/** What that agent has in progress. The lead has no name. */
function stepOf(plan: Plan, name: string | undefined): Item | undefined {
  return itemsOf(plan).find(({ status, agent }) => status === "in_progress" && agent === name);
}

function itemsOf(plan: Plan): Item[] {
  const { groups, todos } = plan.snapshot();
  return [...groups.flatMap((group) => group.todos), ...todos];
}
