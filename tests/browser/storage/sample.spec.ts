import { readFileSync } from "node:fs";
import { outline } from "../../engine/conformance/scenario.js";
import { expect, test } from "./tabs.js";

/** A tab whose database holds the sample of that format. */
async function openSample(open, format: number) {
  const file = new URL(`testdata/format-${format}.json`, import.meta.url);
  const { rows, shows } = JSON.parse(readFileSync(file, "utf8"));
  const tab = await open();
  await tab.evaluate(async (rows) => {
    const request = indexedDB.open("chatplan", 1);
    request.onupgradeneeded = () =>
      ["heads", "records"].map((name) => request.result.createObjectStore(name));
    (await settled(request)).close();
    await restore(rows);
  }, rows);
  return { tab, shows };
}

test("a database of format 1 opens, with the agent's memory and the outbox", async ({ open }) => {
  const { tab, shows } = await openSample(open, 1);
  const found = await tab.evaluate(async () => {
    await plan.ready();
    const read = { snapshot: plan.snapshot(), removed: plan.removed() };
    const first = await plan.call("todo_add", { title: "Deploy", group: "Release" }, { callId: "call" });
    const { hints } = await plan.call("todo_list");
    const barred = await outcome(plan.call("todo_add", { title: "Announce", group: "Task" }));
    await plan.rewind("turn");
    const offline = plans.get("unsent");
    await offline.user.add({ title: "More" });
    const unsent = [offline.status().unsent, titles(offline)];
    return { shows: { ...read, first }, hints, barred, rewound: plan.snapshot(), unsent };
  });

  expect(found).toMatchObject({ shows, barred: "removed_by_user", unsent: [2, ["Offline", "More"]] });
  expect(found.hints).toContainEqual({ code: "user_removed", id: shows.removed[0].id });
  expect(outline(found.rewound).split("\n")).toEqual([
    "Task (pending)",
    "  [x] Reproduce",
    "  [ ] Patch // two",
    "lines",
    "  [ ] Test",
    "[ ] Añadir 🚀 // mine",
  ]);
});

test("a database of format 2 opens, and the user's steering still binds the agents", async ({ open }) => {
  const { tab, shows } = await openSample(open, 2);
  const [research, , , patch, deploy] = shows.groups[0].todos;
  const found = await tab.evaluate(
    async ([research, patch, deploy]) => {
      const [review, offline] = [plans.get("review"), plans.get("unsent")];
      await Promise.all([plan, review, offline].map(({ ready }) => ready()));
      const [shown, awaits] = [plan.snapshot(), review.status().awaiting === review.snapshot().groups[0].id];
      const { hints } = await plan.news();
      const refusals = await Promise.all(
        [
          plan.agent("other").call("todo_update", { id: research, status: "done" }),
          plan.call("todo_remove", { id: patch }),
          plan.call("todo_update", { id: deploy, status: "in_progress" }),
          review.mayWork(),
        ].map(outcome),
      );
      await plan.rewind("planned");
      await offline.user.add({ title: "More" });
      return { shown, awaits, hints, refusals, rewound: plan.snapshot(), unsent: offline.status().unsent };
    },
    [research.id, patch.id, deploy.id],
  );

  expect(research).toMatchObject({ agent: "scout", links: [{ title: "Notes" }] });
  expect(found.shown).toEqual(shows);
  expect(found).toMatchObject({
    awaits: true,
    refusals: ["taken", "pinned", "needs_approval", "needs_approval"],
    unsent: 3,
  });
  expect(found.hints).toContainEqual({ code: "user_changed", id: patch.id });
  expect(found.rewound.groups[0].todos).toMatchObject([
    { title: "Research", status: "pending" },
    { title: "Ask support", origin: "user" },
    { title: "Test", userNote: "In Safari too" },
    { title: "Patch gently", pinned: true },
    { title: "Deploy", held: true },
  ]);
});
