// A plan whose steps have a record of work, made through the engine's own turn.

import type { Stage } from "./stage.js";

export const TOOL_NAMES = { run_tests: "Run the tests", edit_file: "Edit a file" };

/**
 * Starts a step and records runs under it: a tool's name, with "!" in front if the run failed. With `end` it then
 * sends that update, `seconds` later by the page's clock, and `checked` makes the app's check pass.
 */
export function workOn(stage: Stage, title, runs, { end = undefined, checked = false, seconds = 0 } = {}) {
  const play = async ({ title, runs, end, checked, seconds }) => {
    const { turn } = await plan.turn("begin", { key: crypto.randomUUID() });
    const update = async (fields, more = {}) => {
      const calls = [{ name: "todo_update", args: JSON.stringify({ id: idOf(title), ...fields }) }];
      const { checks } = await plan.turn("apply", { turn, calls, ...more });
      const verdicts = checks?.map(({ key }) => ({ key, result: "passed" }));
      if (verdicts?.length) await plan.turn("apply", { turn, calls, ...more, verdicts });
    };
    const { now } = Date;
    Date.now = () => now() - seconds * 1000;
    await update({ status: "in_progress" });
    Date.now = now;
    const recorded = runs.map((run) => ({ tool: run.replace(/^!/, ""), failed: run.startsWith("!") }));
    await plan.turn("notes", { turn, runs: recorded });
    if (end) await update(end, { check: checked });
    await plan.turn("end", { turn });
    await panel.updateComplete;
  };
  return stage.settled(play, { title, runs, end, checked, seconds });
}

const EXPORT = ["Read the report's code", "Write the exporter", "Get the tests passing", "Warm the cache"];
const SHIP = ["Migrate the database", "Deploy to staging"];
const DROPPED = ["Translate the headers", "Add an Excel format"];

const tasks = (exportSteps) => [
  { title: "Export reports as CSV", todos: exportSteps.map((title) => ({ title })) },
  { title: "Ship it", todos: SHIP.map((title) => ({ title })) },
];

/** A step of each kind: plain, worked on, checked, finished after a failure, skipped and in progress. Two were dropped. */
export async function openRecords(stage: Stage, attributes = "steer") {
  await stage.open({ groups: tasks([...EXPORT, ...DROPPED]), own: [], attributes });
  await stage.page.evaluate((toolNames) => Object.assign(panel, { toolNames }), TOOL_NAMES);
  for (const id of DROPPED) await stage.agent("todo_remove", { id });
  const end = { status: "done" };
  await stage.setStatus("Read the report's code", "done");
  await workOn(stage, "Write the exporter", ["edit_file"], { end, seconds: 8 });
  const mended = ["!run_tests", "edit_file", "run_tests"];
  await workOn(stage, "Get the tests passing", mended, { end, checked: true, seconds: 42 });
  const excuse = { ...end, note: "The cache fills by itself on the first request" };
  await workOn(stage, "Warm the cache", ["!warm_cache"], { end: excuse, seconds: 3 });
  await stage.setStatus("Migrate the database", "skipped", "The export needs no new table");
  await workOn(stage, "Deploy to staging", ["edit_file", "run_tests"], { seconds: 72 });
  await stage.fold("Export reports as CSV").dispatchEvent("click");
}
