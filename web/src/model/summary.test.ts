import { expect, test } from "@playwright/test";
import { summarize } from "./summary.js";

const MARKS = {
  x: { status: "done" },
  s: { status: "done", skipped: true },
  ">": { status: "in_progress" },
  "!": { status: "pending", blocked: true },
  "?": { status: "pending", held: true },
  "-": { status: "pending" },
};

/** A list is a mark for each item, and a held group starts with H. The ids are a0, a1, b0 and so on. */
function snapshotOf(lists, lane = "") {
  const items = (marks, name) => [...marks].map((mark, place) => ({ id: name + place, ...MARKS[mark] }));
  const groups = lists.map((list, place) => {
    const todos = items(list.replace("H", ""), "abc"[place]);
    return { id: "abc"[place], held: list[0] === "H", status: /^x+$/.test(list) ? "done" : "pending", todos };
  });
  return { revision: 1, groups, todos: items(lane, "u") };
}

for (const [groups, lane, activity, said, expected] of [
  [[], "", "working", undefined, "empty"],
  [["x>-"], "", "working", undefined, "working a1"],
  [["x-"], "", "working", { next: "a1" }, "working"],
  [["x>-"], "", "idle", undefined, "paused a1"],
  [["x>-"], "", "waiting", undefined, "waiting a1"],
  [["x-"], "", "waiting", { next: "a1" }, "waiting a1"],
  [["-", "!"], "", "waiting", { next: "a0" }, "waiting b0"],
  [["xx"], "", "waiting", undefined, "done"],
  [["!-", "H-", "x-"], "-", "idle", { next: "c1" }, "next c1"],
  [["!-"], "!?-", "idle", { next: "u2" }, "next u2"],
  [["!?", "-"], "-", "idle", { next: "u0" }, "next u0"],
  [["x!"], "", "working", undefined, "blocked a1"],
  [["x?-", "-"], "", "waiting", { awaiting: "a1" }, "approval a1"],
  [["Hx-"], "", "idle", { awaiting: "a" }, "approval a"],
  [["xx", "H--", "H-"], "", "working", { awaiting: "b" }, "review b"],
  [["xx"], "x", "working", undefined, "done"],
]) {
  test(`${groups.join(" ")} | ${lane}, ${activity}: ${expected}`, () => {
    const { state, subject } = summarize(snapshotOf(groups, lane), { activity, ...said });
    expect(`${state} ${subject?.id ?? ""}`.trim()).toBe(expected);
  });
}

test("it counts the groups and the lane, and lists every agent's item", () => {
  const { done, total, active, blocked } = summarize(snapshotOf(["x>", "!>"], "x!"), { activity: "working" });
  const ids = (items) => items.map(({ id }) => id);
  expect([done, total, ids(active), ids(blocked)]).toEqual([2, 6, ["a1", "b1"], ["b0", "u1"]]);
});

test("a finished plan tells what was skipped and dropped", () => {
  const [snapshot, status] = [snapshotOf(["xs"], "s"), { activity: "idle" }];
  const summary = summarize(snapshot, status, [{ id: "gone", title: "Deploy" }]);
  expect(summary).toMatchObject({ state: "done", done: 3, total: 3, skipped: 2, dropped: 1 });
  expect(summarize(snapshot, status)).toMatchObject({ skipped: 2, dropped: 0 });
});
