import { create, keep, plansIn } from "./stores/chatplan.js";
import { makeTasks, statusChanges, stepsOf, timed } from "./workload.js";

/** As between a user's reaching for the panel and the click. */
const REACH_MS = 200;

/** An even number, so that every step is pending again for the next tab. */
const CHANGES = 30;

export async function prepare(items: number): Promise<void> {
  await create(`warm ${items}`, makeTasks(items));
}

/** For a new tab. Milliseconds for `preload()` on a plan that shows, and then for each change. */
export async function measure(items: number) {
  const plans = plansIn(`warm ${items}`);
  const plan = plans.get(`warm ${items}`);
  await plan.ready();
  const kept = keep(plan);
  const changes = statusChanges(stepsOf(kept.tasks()));
  const warming = await timed(plans.preload);
  await new Promise((resolve) => setTimeout(resolve, REACH_MS));
  const times = [];
  for (let made = 0; made < CHANGES; made++)
    times.push(await timed(() => kept.setStatus(...changes.next().value)));
  return { warming, times };
}
