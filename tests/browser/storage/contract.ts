// What holds on every storage. Each case is run in a tab, and its answer compared.

import { expect } from "@playwright/test";

interface Promised {
  run: () => Promise<unknown>;
  gives: unknown;
}

export const contract: Record<string, Promised> = {
  "a transaction applies whole or not at all, and chats do not meet": {
    async run() {
      const store = storage.open(() => {});
      const write = (chat, head, records) =>
        store.transact("readwrite", async (tx) => tx.write(chat, head, new Map(Object.entries(records))));
      await write("a", "first", { "n/1": "one", "n/2": "two", "o/1": "other" });
      await write("a", "second", { "n/1": undefined });
      await write('a"n/', "neighbour", { "n/3": "three" });
      await write("b", "doomed", { "n/4": "four" });
      await store.transact("readwrite", async (tx) => tx.erase("b"));
      const failing = store.transact("readwrite", async (tx) => {
        tx.erase("a");
        throw new Error("second thoughts");
      });
      const failed = await outcome(failing);
      const read = (tx) =>
        Promise.all([tx.heads(), tx.records("a", "n/"), tx.record("a", "o/1"), tx.records("b", "")]);
      return [failed, ...(await store.transact("readonly", read))];
    },
    gives: [
      "rejected unavailable",
      [
        ["a", "second"],
        ['a"n/', "neighbour"],
      ],
      ["two"],
      "other",
      [],
    ],
  },

  "calls apply in the order made, with their arguments as they were then": {
    async run() {
      const args = { title: "One", group: "Task" };
      plan.call("todo_add", args);
      args.title = "Two";
      plan.call("todo_add", args);
      args.title = "Never";
      plan.fork("copy");
      const copy = plans.get("copy");
      await Promise.all([copy.user.add({ title: "Copy's" }), plan.user.add({ title: "Mine" })]);
      return [titles(plan), titles(copy), titles(await stored()), await outcome(plan.fork("copy"))];
    },
    gives: [["One", "Two", "Mine"], ["One", "Two", "Copy's"], ["One", "Two", "Mine"], "exists"],
  },

  "a snapshot and a status are the same objects until they change": {
    async run() {
      const unread = [plan.status(), plan.snapshot()];
      await lay(plan, "One", "Two");
      let heard = 0;
      const { subscribe, snapshot, status, removed } = plan;
      subscribe(() => heard++);
      const read = () => [snapshot(), status(), removed()];
      const before = read();
      await Promise.all([
        plan.ready(),
        plan.brief(),
        plan.call("todo_list"),
        plan.call("nonsense"),
        plan.checkpoint("k"),
      ]);
      const quiet = [heard, ...read().map((part, index) => part === before[index])];
      const [one, two] = snapshot().groups[0].todos;
      await plan.user.remove(one.id);
      const kept = snapshot().groups[0].todos[0] === two;
      return {
        unread,
        quiet,
        heard,
        kept,
        untold: status().untold,
        removed: removed(),
        same: plans.get("chat") === plan,
      };
    },
    gives: {
      unread: [
        { loaded: false, activity: "idle", untold: 0, sync: "off", unsent: 0, refused: [] },
        { revision: 0, groups: [], todos: [] },
      ],
      quiet: [0, true, true, true],
      heard: 1,
      kept: true,
      untold: 1,
      removed: [{ id: expect.any(String), title: "One", group: "Task" }],
      same: true,
    },
  },

  "dropped steps are stored, and are the same list until it changes": {
    async run() {
      await lay(plan, "One", "Two", "Three");
      let heard = 0;
      await lay(plan, "One");
      const listed = plan.dropped();
      plan.subscribe(() => heard++);
      await plan.user.add({ title: "Mine" });
      const same = plan.dropped() === listed && Object.isFrozen(listed[0]);
      const other = reopen().get("chat");
      await other.ready();
      const elsewhere = other.dropped();
      await plan.steer.rename(plan.snapshot().groups[0].id, "Job");
      await plan.user.restore(listed[0].id);
      const [{ dropped }] = await plans.list();
      return {
        elsewhere,
        dropped,
        same,
        heard,
        left: plan.dropped(),
        titles: titles(plan),
        removed: plan.removed(),
      };
    },
    gives: {
      elsewhere: ["Two", "Three"].map((title) => ({ id: expect.any(String), title, group: "Task" })),
      dropped: 1,
      same: true,
      heard: 3,
      left: [{ id: expect.any(String), title: "Three", group: "Job" }],
      titles: ["One", "Two", "Mine"],
      removed: [],
    },
  },

  "another user of the storage follows changes and activity, however far behind it is": {
    async run() {
      const other = reopen().get("chat");
      await lay(plan, "One");
      plan.setActivity("working");
      await until(other, () => other.status().activity === "working" && titles(other).length === 1);
      await other.call("todo_list");
      for (let n = 0; n < 40; n++) await plan.user.add({ title: `Item ${n}` });
      await other.user.add({ title: "Last" });
      await until(plan, () => titles(plan).length === 42);
      return [JSON.stringify(other.snapshot()) === JSON.stringify(plan.snapshot()), titles(plan).at(-1)];
    },
    gives: [true, "Last"],
  },

  "a repeated call, untold edits and checkpoints outlive the page": {
    async run() {
      const add = (plan) => plan.call("todo_add", { title: "Once", group: "Task" }, { callId: "c1" });
      await plan.beginTurn("turn");
      const first = await add(plan);
      await plan.user.add({ title: "Mine" });
      await plans.close();
      const later = reopen().get("chat");
      const same = JSON.stringify(await add(later)) === JSON.stringify(first);
      const { hints } = await later.call("todo_list");
      const before = titles(later);
      await later.beginTurn("turn");
      return [same, hints.some(({ code }) => code === "user_added"), before, titles(later)];
    },
    gives: [true, true, ["Once", "Mine"], ["Mine"]],
  },

  "the list has a row for each chat that holds something, last changed first": {
    async run() {
      const watcher = reopen();
      const seen = until(watcher, async () => (await watcher.list()).length === 2);
      await plans.get("only a checkpoint").checkpoint("k");
      await lay(plans.get("old"), { title: "One", status: "done" }, { title: "Two", status: "in_progress" });
      const now = Date.now();
      Date.now = () => now + 1000;
      await lay(plans.get("a/ñ 🚀"), "One");
      await seen;
      return plans.list();
    },
    gives: [
      { chatId: "a/ñ 🚀", done: 0, total: 1, updatedAt: expect.any(String) },
      { chatId: "old", done: 1, total: 2, current: "Two", updatedAt: expect.any(String) },
    ],
  },

  "delete and clear come after earlier calls and before later ones, everywhere": {
    async run() {
      const [next, other] = [plans.get("next"), reopen().get("chat")];
      lay(plan, "Deleted");
      plans.delete("chat");
      await Promise.all([lay(next, "Kept"), plan.user.add({ title: "After" }).then(other.ready)]);
      const deleted = [titles(other), titles(await stored("next"))];
      plan.user.add({ title: "Cleared" });
      plans.clear();
      await plans.get("new").user.add({ title: "Later" });
      await until(other, () => titles(other).length === 0);
      return [...deleted, titles(plan), titles(next), (await plans.list()).map(({ chatId }) => chatId)];
    },
    gives: [["After"], ["Kept"], [], [], ["new"]],
  },

  "the status names the hold at which the plan waits, for a newcomer too, until it is approved": {
    async run() {
      await lay(plan, "Build", "Deploy");
      const [build, deploy] = plan.snapshot().groups[0].todos;
      const waits = (plan) => plan.status().awaiting === deploy.id;
      await plan.steer.hold(deploy.id);
      const seen = [waits(plan)];
      await plan.call("todo_update", { id: build.id, status: "done", next: deploy.id });
      seen.push(waits(plan), waits(await stored()), await outcome(plan.mayWork()));
      await plan.steer.approve(deploy.id);
      return [...seen, "awaiting" in plan.status(), await outcome(plan.mayWork())];
    },
    gives: [false, true, true, "needs_approval", false, "ok"],
  },

  "a clear or a delete shows in every user's status, watched or not, and ends the activity": {
    async run() {
      const [watched, unwatched] = [reopen().get("chat"), reopen().get("chat")];
      await Promise.all([lay(plan, "One"), unwatched.ready()]);
      plan.agent("scout").setActivity("working");
      await until(watched, () => watched.status().activity === "working");
      const before = plan.status().cleared;
      await plans.clear();
      await plans.delete("chat");
      await until(watched, () => watched.status().cleared === 2);
      while (unwatched.status().cleared !== 2) await new Promise((resolve) => setTimeout(resolve));
      return [before ?? "none", plan.status().cleared, watched.status().activity];
    },
    gives: ["none", 2, "idle"],
  },

  "closing finishes what was asked, and rejects what comes after": {
    async run() {
      const asked = [
        lay(plan, "One"),
        plans.close(),
        plan.brief(),
        plan.ready(),
        plans.list(),
        plans.delete("chat"),
      ];
      const outcomes = await Promise.all(
        [...asked, plans.clear(), plans.preload(), plans.close()].map(outcome),
      );
      return [outcomes, titles(await stored())];
    },
    gives: [["ok", "ok", ...Array(6).fill("rejected closed"), "ok"], ["One"]],
  },

  "both exports come back in, from text and from bytes": {
    async run() {
      await lay(plan, "Añadir 🚀", { title: "Two", status: "done", note: "a\nb" });
      const [json, markdown] = [plans.get("json"), plans.get("markdown")];
      await json.import(await plan.export("json"));
      await markdown.import(new TextEncoder().encode(await plan.export("markdown")));
      const equal = JSON.stringify(json.snapshot().groups) === JSON.stringify(plan.snapshot().groups);
      return [equal, titles(markdown), await outcome(json.import("- [ ] More"))];
    },
    gives: [true, ["Añadir 🚀", "Two"], "exists"],
  },
};
