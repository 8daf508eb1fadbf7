import type { Plan } from "chatplan";
import { instructions, toolDefinitions } from "chatplan/tools";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { play, STEPS as TASK } from "../measure/bench/cost/task.js";
import { bareTool, chatplanTool } from "../measure/bench/cost/tools.js";
import { expect, test } from "./fixtures.js";

const FINISHED = [
  "Fix the login redirect loop",
  "Add CSV export to reports",
  "Speed up the dashboard query",
  "Upgrade the payment client",
  "Show upload progress",
  "Retry failed webhooks",
  "Add dark mode to settings",
  "Remove the legacy search API",
  "Validate the sign-up form",
  "Paginate the audit log",
  "Fix time zones in reminders",
  "Cache avatar thumbnails",
  "Translate the billing emails",
  "Rate-limit password resets",
  "Archive inactive projects",
  "Fix the flaky checkout test",
  "Add keyboard shortcuts to the editor",
  "Move sessions to the database",
  "Document the public webhooks",
];
const STEPS = [
  "Read the current code",
  "Write a failing test",
  "Make the change",
  "Run the suite",
  "Update the docs",
];

const OPEN = {
  title: "Let users reset their password",
  todos: [
    { title: "Add the reset token table", status: "done" },
    { title: "Send the reset email", status: "done" },
    { title: "Build the new password form", status: "in_progress", note: "rejects an expired token" },
    { title: "Sign out the other sessions" },
    { title: "Cover the flow with an e2e test" },
  ],
};

async function listTokens(plan: Plan, finished: string[]) {
  const todos = STEPS.map((title) => ({ title, status: "done" }));
  await plan.call("todo_write", { groups: [...finished.map((title) => ({ title, todos })), OPEN] });
  const { text } = await plan.call("todo_list");
  for (const { id, title } of plan.snapshot().groups[finished.length].todos) {
    expect(text).toContain(id);
    expect(text).toContain(title);
  }
  return countTokens(text);
}

for (const [finished, budget] of [
  [FINISHED, 258],
  [[], 124],
] as [string[], number][]) {
  test(`todo_list of ${finished.length} finished tasks and an open one costs at most ${budget}`, async ({
    plans,
  }) => {
    // Ids are random and cost different amounts, so the budget must hold for the dearest of many plans.
    const counts = [];
    for (let n = 0; n < 30; n++) counts.push(await listTokens(plans.get(`chat-${n}`), finished));
    console.log(
      `todo_list, ${finished.length} finished: ${Math.min(...counts)} to ${Math.max(...counts)} tokens`,
    );
    expect(Math.max(...counts)).toBeLessThanOrEqual(budget);
  });
}

for (const locale of ["en", "es"]) {
  test(`the instructions and definitions cost at most 800 tokens in ${locale}`, () => {
    const told = countTokens(instructions({ locale }));
    for (const dialect of ["plain", "openai-strict", "gemini"] as const) {
      const defined = countTokens(JSON.stringify(toolDefinitions({ locale, dialect })));
      console.log(`${locale}, ${dialect}: ${told} + ${defined} tokens`);
      // The strict dialect spells out every argument as required and nullable.
      expect(told + defined).toBeLessThanOrEqual(dialect === "openai-strict" ? 900 : 800);
    }
  });
}

for (const steps of [TASK.slice(0, 6), TASK]) {
  test(`one call a step does ${steps.length} steps, in under half a whole-list tool's output`, async ({
    plan,
  }) => {
    // The play throws unless each call finishes one step and starts the next.
    const ours = await play(
      chatplanTool(plan, { instructions: "", definitions: [] }, { notes: true }),
      steps,
    );
    expect(ours.output).toBeLessThan((await play(bareTool(), steps)).output / 2);
    expect(ours.results / ours.calls).toBeLessThan(60);
  });
}
