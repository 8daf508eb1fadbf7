// The tour's own tools, which stand in for an app's. Their work is pretend, and what they do to the plan is real.

import { jsonSchema, tool } from "ai";
import type { Item, Plan } from "chatplan";
import { guardTools, planTools } from "chatplan/ai-sdk";
import type { ToolNames } from "chatplan/panel";
import { itemsOf } from "../entries.js";
import { takeTime } from "./pace.js";
import { scriptFor } from "./stories.js";

/** What a tool did on an item. A tool whose step was taken away meanwhile gives a text instead. */
export interface Report {
  readonly id: string;
  readonly say: string;
  /** The update that ends the item, unless there is more to do on it. */
  readonly ending?: { readonly status: "done" | "skipped" | "blocked"; readonly note?: string };
}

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
  const tests = scriptFor(item)?.tests;
  if (!tests) return undefined;
  return item.work?.some(({ tool }) => tool === "work") || tests.failure;
}

async function runTests(plan: Plan, signal?: AbortSignal): Promise<Report | string> {
  const item = await spendTimeOnStep(plan, undefined, signal);
  if (!item) return DROPPED;
  const tests = scriptFor(item)?.tests;
  if (!tests) return reportOn(item);
  if (checkStep(item) !== true) throw new Error(tests.failure);
  return { id: item.id, say: tests.success, ending: { status: "done" } };
}

async function runHelper(plan: Plan, id: string, signal?: AbortSignal): Promise<Report | string> {
  const item = itemsOf(plan.snapshot()).find((item) => item.id === id);
  const name = item && scriptFor(item)?.helper;
  if (!name) return DROPPED;
  const helper = plan.agent(name);
  helper.setActivity("working");
  try {
    const started = await helper.call("todo_update", { id, status: "in_progress" });
    if (!started.ok) return started.text;
    const report = await doStep(plan, name, signal);
    if (typeof report === "string") return report;
    const ended = await helper.call("todo_update", { id, ...report.ending });
    return ended.ok ? { id, say: `${name}: ${report.say}` } : ended.text;
  } finally {
    helper.setActivity("idle");
    await helper.release();
  }
}

async function doStep(plan: Plan, name: string | undefined, signal?: AbortSignal): Promise<Report | string> {
  const item = await spendTimeOnStep(plan, name, signal);
  if (!item) return DROPPED;
  const link = scriptFor(item)?.link;
  if (link) await (name ? plan.agent(name) : plan).attach(link);
  return reportOn(item);
}

function reportOn(item: Item): Report {
  const { id, title, userNote } = item;
  const step = scriptFor(item);
  if (!step) {
    return {
      id,
      say: `My script has nothing for “${title}”, so I can't do it. I'll mark it as skipped.`,
      ending: { status: "skipped", note: "The tour has no script for this" },
    };
  }
  if (step.question && !userNote) {
    return {
      id,
      say: `${step.question} That is for you to decide, so I'll do what I can without it.`,
      ending: { status: "blocked", note: step.question },
    };
  }
  const say = (userNote && step.revised) || step.outcome;
  return step.tests ? { id, say } : { id, say, ending: { status: "done" } };
}

/**
 * Gives that agent's step as it is afterwards, since meanwhile the user may have reworded it or taken it away. The
 * lead has no name.
 */
async function spendTimeOnStep(plan: Plan, name: string | undefined, signal?: AbortSignal) {
  await takeTime(plan.chatId, signal);
  signal?.throwIfAborted();
  return itemsOf(plan.snapshot()).find(({ status, agent }) => status === "in_progress" && agent === name);
}
