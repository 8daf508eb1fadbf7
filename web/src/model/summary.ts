import { tally } from "./tally.js";
import type { Group, Item, PlanStatus, Removed, Snapshot } from "./types.js";

/** What a plan comes to at a glance, as the panel's header says it. */
export interface Summary {
  /**
   * | State | When | `subject` |
   * |---|---|---|
   * | `empty` | There are no items | |
   * | `review` | Every open group is held, and none of them has begun | The first of them |
   * | `approval` | The plan waits at a hold | The held item or group |
   * | `waiting` | The agent needs the user's answer, and an item is open | The item in progress, else the first blocked one, else the next |
   * | `working` | The agent is working, and there is work to do | The item in progress, if any |
   * | `paused` | An item is in progress, and the agent is idle | That item |
   * | `next` | Nothing is in progress, and the agent is idle | The item that the engine names in `status.next` |
   * | `blocked` | All that is left is blocked | The first blocked item |
   * | `done` | Nothing is open. Say "all done" only if `skipped` and `dropped` are both 0 | |
   */
  readonly state:
    | "empty"
    | "review"
    | "approval"
    | "waiting"
    | "working"
    | "paused"
    | "next"
    | "blocked"
    | "done";
  readonly subject?: Item | Group;
  /** How many items are no longer open. That includes the skipped ones. */
  readonly done: number;
  readonly total: number;
  readonly skipped: number;
  /** How many open steps an agent took out of the plan. They are not in `total`. */
  readonly dropped: number;
  /** The items in progress: one for each agent. */
  readonly active: readonly Item[];
  readonly blocked: readonly Item[];
}

type Status = Pick<PlanStatus, "activity" | "next" | "awaiting">;

/**
 * Pass `plan.dropped()` as `dropped`, or they count as none. It counts only the lists that changed since an
 * earlier call, so it can run on every change.
 */
export function summarize(snapshot: Snapshot, status: Status, dropped: readonly Removed[] = []): Summary {
  const lists = [...snapshot.groups, snapshot].map(({ todos }) => tally(todos));
  const counts = {
    done: lists.reduce((sum, list) => sum + list.done, 0),
    total: lists.reduce((sum, list) => sum + list.total, 0),
    skipped: lists.reduce((sum, list) => sum + list.skipped, 0),
    dropped: dropped.length,
    active: lists.flatMap((list) => list.active),
    blocked: lists.flatMap((list) => list.blocked),
  };
  const [state, subject] = judge(snapshot, status, counts);
  return { state, ...(subject && { subject }), ...counts };
}

function judge(
  snapshot: Snapshot,
  { activity, next, awaiting }: Status,
  { done, total, active: [current], blocked }: Omit<Summary, "state" | "subject">,
): [Summary["state"], (Item | Group)?] {
  if (total === 0) return ["empty"];
  if (current) return [activity === "idle" ? "paused" : activity, current];
  const open = snapshot.groups.filter((group) => group.status !== "done");
  if (open[0] && open.every((group) => group.held && tally(group.todos).done === 0))
    return ["review", open[0]];
  if (awaiting) return ["approval", find(awaiting, open, snapshot.todos)];
  if (done === total) return ["done"];
  if (activity === "waiting") return ["waiting", blocked[0] ?? find(next, open, snapshot.todos)];
  if (!next && blocked[0]) return ["blocked", blocked[0]];
  // Between two steps the agent is still working, and the line should not blink.
  return activity === "working" ? ["working"] : ["next", find(next, open, snapshot.todos)];
}

function find(
  id: string | undefined,
  groups: readonly Group[],
  lane: readonly Item[],
): Item | Group | undefined {
  const named = (item: Item) => item.id === id;
  for (const group of groups) {
    const found = group.id === id ? group : group.todos.find(named);
    if (found) return found;
  }
  return lane.find(named);
}
