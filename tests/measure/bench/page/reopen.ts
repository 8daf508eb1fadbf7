import "./durability.js";
import { check, loadStore, makeTasks, type Step, stepsOf } from "./workload.js";

export async function prepare(store: string, items: number): Promise<void> {
  await (await loadStore(store)).create(`${store} ${items}`, makeTasks(items));
}

/**
 * For a new tab. Milliseconds from asking for the store's script until the plan can be drawn, and until
 * a first change is saved. `visit` counts the calls, so that each can check the change of the one before.
 */
export async function measure(store: string, items: number, visit: number) {
  const start = performance.now();
  const kept = await (await loadStore(store)).open(`${store} ${items}`);
  const tasks = kept.tasks();
  const shown = performance.now() - start;

  const step = tasks[0]?.todos[0] as Step;
  const [was, status] =
    visit % 2 ? (["in_progress", "pending"] as const) : (["pending", "in_progress"] as const);
  await kept.setStatus(step.id, status);
  const changed = performance.now() - start;

  check(stepsOf(tasks).length === items && step.status === was, `${store} on visit ${visit}`);
  return { shown, changed };
}

/** The first of those alone. */
export async function measureShowing(store: string, items: number): Promise<number> {
  const start = performance.now();
  const tasks = (await (await loadStore(store)).open(`${store} ${items}`)).tasks();
  const shown = performance.now() - start;
  check(stepsOf(tasks).length === items, `showing ${store}`);
  return shown;
}
