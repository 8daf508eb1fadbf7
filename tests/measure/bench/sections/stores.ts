// A tool call through chatplan/server, on databases that wait for the disk.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createPlanServer } from "../../../../web/dist/server.js";
import type { ServerPlan } from "../../../../web/src/server/index.js";
import { openStore } from "../../../servers/apps/stores.js";
import { Postgres } from "../../../support/postgres.js";
import { run } from "../../../support/run.js";
import { ROOT } from "../../../support/site.js";
import { count, interleave, printTable, ratios, rounds, spread } from "../figures.js";

const SIZES = [20, 2000] as const;
const STEPS_A_GROUP = 20;
const WARM_CALLS = 100;

export async function stores(): Promise<void> {
  await import("../../../servers/drivers/install.js");
  const folder = await mkdtemp(join(tmpdir(), "chatplan-bench-"));
  const postgres = await Postgres.start({ durable: true });
  try {
    const rows = [
      ...(await measure("better-sqlite3", join(folder, "app.db"))),
      ...(await measure("pg", await postgres.createDatabase())),
    ];
    const sizes = SIZES.map((size) => `${count(size)} items`);
    printTable("Milliseconds for one `todo_update`:", ["Driver", "The process", ...sizes, "Ratio"], rows);
  } finally {
    await postgres.destroy();
    await rm(folder, { recursive: true });
  }
}

async function measure(driver: string, database: string): Promise<string[][]> {
  const { store, close } = openStore(driver, database, { durable: true });
  // A second copy of the script has an engine of its own, as another process would.
  const copy = await import("../../../../web/dist/server.js?copy");
  const servers = [createPlanServer({ store }), copy.createPlanServer({ store })];
  const cases = [];
  for (const size of SIZES) {
    const [plan, elsewhere] = servers.map((server) => server.get(String(size)));
    cases.push({ size, plan, elsewhere, id: await fill(plan, size) });
  }

  const samples = await interleave(cases, rounds(5), async ({ plan, elsewhere, id }) => {
    const printed = await run(ROOT, [
      process.execPath,
      "tests/measure/bench/first-call.js",
      driver,
      database,
      plan.chatId,
      id,
    ]);
    await time(elsewhere, id, 1);
    const overtaken = await time(plan, id, 1);
    return {
      "holds the plan": await time(plan, id, WARM_CALLS),
      "catches up with another's change": overtaken,
      "is new, and starts the engine too": Number(printed),
    };
  });
  await close();

  return Object.keys(samples({ size: SIZES[0] })[0]).map((state) => {
    const [small, large] = SIZES.map((size) => samples({ size }).map((sample) => sample[state]));
    return [`\`${driver}\``, state, spread(small), spread(large), spread(ratios(large, small))];
  });
}

/** Gives the id of a step. */
async function fill(plan: ServerPlan, size: number): Promise<string> {
  const groups = Array.from({ length: size / STEPS_A_GROUP }, (_, group) => ({
    title: `Task ${group}`,
    todos: Array.from({ length: STEPS_A_GROUP }, (_, step) => ({ title: `Step ${step} of task ${group}` })),
  }));
  await plan.call("todo_write", { groups });
  return (await plan.snapshot()).groups[0].todos[0].id;
}

async function time(plan: ServerPlan, id: string, calls: number): Promise<number> {
  const start = performance.now();
  for (let left = calls; left > 0; left--) {
    const callId = crypto.randomUUID();
    const status = left % 2 ? "pending" : "in_progress";
    const result = await plan.call("todo_update", { id, status, note: callId }, { callId });
    if (!result.ok) throw new Error(result.text);
  }
  return (performance.now() - start) / calls;
}
