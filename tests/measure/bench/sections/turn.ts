// What a turn costs a server, for a model that keeps the plan and a user who does not steer.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIST } from "../../../../web/build/files.js";
import { memoryStore } from "../../../servers/embedded/memory-store.js";
import { STEPS } from "../cost/task.js";
import { count, printTable } from "../figures.js";

const built = (file: string) => import(pathToFileURL(join(DIST, file)).href);

/** Each response finishes a step and starts the next, beside `work` calls of tools that differ from step to step. */
async function play(steps: number, work: number): Promise<string[]> {
  const [{ createPlanServer }, { runTurn }] = [await built("server.js"), await built("turn.js")];
  const store = memoryStore();
  const writes = [0];
  const save: typeof store.save = (...change) => {
    writes[writes.length - 1] = (writes.at(-1) ?? 0) + 1;
    return store.save(...change);
  };
  const plan = createPlanServer({ store: { ...store, save } }).get("chat");
  const todos = STEPS.slice(0, steps).map(({ title }, index) => ({
    title,
    status: index ? undefined : "in_progress",
  }));
  const names = ["read", "edit", "test", "search", "deploy"];
  let runs = 0;
  const guarded = Object.fromEntries(names.map((name) => [name, () => `${++runs}`]));

  let requests = 0;
  await runTurn(
    plan,
    { key: "ask", guarded },
    async ({ run }: { run(calls: object[]): Promise<string[]> }) => {
      const done = requests++;
      if (done > steps) return "Done.";
      const ids = (await plan.snapshot()).groups[0]?.todos.map(({ id }: { id: string }) => id) ?? [];
      const planCall = done
        ? { name: "todo_update", args: { id: ids[done - 1], status: "done", next: ids[done] } }
        : { name: "todo_write", args: { groups: [{ title: "Task", todos }] } };
      const calls = Array.from({ length: done < steps ? work : 0 }, (_, i) => ({
        name: names[(done + i) % names.length],
      }));
      await run([planCall, ...calls]);
      writes.push(0);
      return "";
    },
  );
  // The first response's count includes the turn's beginning.
  const most = Math.max(...writes.map((n, index) => (index ? n : n - 1)));
  const total = writes.reduce((sum, n) => sum + n);
  return [steps, work, requests, steps + 2, steps * work - runs, most, total].map(count);
}

export async function turn(): Promise<void> {
  const columns = [
    "Steps",
    "Calls of work a step",
    "Requests",
    "The fewest possible",
    "Stopped calls",
    "Most writes a response",
    "Writes",
  ];
  printTable("A turn through `runTurn`:", columns, [await play(6, 1), await play(30, 1), await play(30, 5)]);
}
