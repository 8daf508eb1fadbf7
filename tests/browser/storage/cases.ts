// The main tests of IndexedDB, for any browser.

import { expect } from "@playwright/test";
import { contract } from "./contract.js";
import type { Case } from "./tabs.js";

/** The contract, on the storage that `query` picks. */
export const contractCases = (query: string): Record<string, Case> =>
  Object.fromEntries(
    Object.entries(contract).map(([name, { run, gives }]) => [
      name,
      async (open) => expect(await (await open(query)).evaluate(run)).toEqual(gives),
    ]),
  );

export const indexedDbCases: Record<string, Case> = {
  ...contractCases(""),

  async "a reload keeps the plan, and shows it without the engine"(open) {
    const tab = await open();
    const before = await tab.evaluate(async () => {
      await lay(plan, "One", { title: "Two", status: "in_progress", note: "why" });
      return plan.snapshot();
    });
    await tab.reload();
    const after = await tab.evaluate(async () => {
      // This engine never arrives, and a call is already waiting for it.
      window.fetch = () => new Promise(() => {});
      plan.call("todo_list");
      await plan.ready();
      return plan.snapshot();
    });
    expect(after).toEqual(before);
  },

  async "two tabs making 200 changes each keep all 400, each tab's in order"(open) {
    const tabs = [await open(), await open()];
    await Promise.all(tabs.map((tab) => tab.evaluate(() => plan.brief())));
    const work = async (name) => {
      const adding = Array.from({ length: 200 }, (_, n) => plan.user.add({ title: `${name}${n}` }));
      await Promise.all([...adding, until(plan, () => titles(plan).length === 400)]);
      return titles(plan);
    };
    const [first, second] = await Promise.all(tabs.map((tab, index) => tab.evaluate(work, "AB"[index])));
    expect(second).toEqual(first);
    for (const name of "AB") {
      expect(first.filter((title) => title[0] === name)).toEqual(
        Array.from({ length: 200 }, (_, n) => name + n),
      );
    }
    const turns = first.filter((title, index) => title[0] !== first[index - 1]?.[0]).length;
    expect(turns, "the tabs really took turns").toBeGreaterThan(2);
  },

  async "a call that ran ahead of another tab's unannounced write leaves no trace, and runs again"(open) {
    const [tab, other] = [await open(), await open()];
    await other.evaluate(() => {
      BroadcastChannel.prototype.postMessage = () => {};
    });
    const id = await tab.evaluate(async () => {
      await lay(plan, "One");
      return (await plan.call("todo_add", { group: "Task", title: "Two" })).item.id;
    });
    await other.evaluate((id) => plan.user.remove(id), id);
    const seen = await tab.evaluate(async (id) => {
      const { put } = IDBObjectStore.prototype;
      let guessed = false;
      IDBObjectStore.prototype.put = function (...args) {
        guessed ||= args[0].includes('"status":"done"');
        return put.apply(this, args);
      };
      const result = await outcome(plan.call("todo_update", { id, status: "done" }));
      return [guessed, result, titles(plan), titles(await stored()), plan.status().error ?? "no error"];
    }, id);
    expect(seen).toEqual([true, "removed_by_user", ["One"], ["One"], "no error"]);
  },

  async "storage that fails at any step of a call leaves memory and storage agreeing"(open) {
    const tab = await open();
    const rounds = await tab.evaluate(async () => {
      const { failAt } = await import("/page/faults.js");
      const [rounds, second] = [[], reopen()];
      for (const [start, manner] of [
        ["cold", "throw"],
        ["cold", "abort"],
        ["behind", "throw"],
        ["behind", "abort"],
        ["ahead", "throw"],
        ["ahead", "abort"],
      ]) {
        for (let nth = 1, failed = true; failed; nth++) {
          const id = `${start} ${manner} ${nth}`;
          const fresh = start === "cold" && reopen();
          const victim = (fresh || second).get(id);
          if (!fresh) await lay(victim, "Older");
          await lay(start === "ahead" ? victim : plans.get(id), "Old");
          const attempt = await failAt(nth, manner, () => outcome(lay(victim, "New", "Newer")));
          const error = victim.status().error?.code;
          const [shown, saved] = [titles(victim).includes("New"), titles(await stored(id))];
          await victim.user.add({ title: "Next" });
          rounds.push({
            id,
            ...attempt,
            error,
            shown,
            saved,
            next: titles(victim),
            left: victim.status().error?.code,
          });
          if (fresh) await fresh.close();
          failed = attempt.failed;
        }
      }
      return rounds;
    });
    for (const { id, failed, result, error, shown, saved, next, left } of rounds) {
      // A connection that fails is replaced, so one kind of failure does not reach the caller.
      const applied = !failed || (/^(behind|ahead) throw 1$/.test(id) && failed === "transaction");
      expect([result, error, shown, saved, next, left], `${id}: ${failed}`).toEqual(
        applied
          ? ["ok", undefined, true, ["New", "Newer"], ["New", "Newer", "Next"], undefined]
          : ["rejected unavailable", "unavailable", false, ["Old"], ["Old", "Next"], undefined],
      );
    }
    const steps = new Set(rounds.map(({ failed }) => failed).filter(Boolean));
    expect([...steps].sort()).toEqual(["commit", "delete", "get", "getAll", "open", "put", "transaction"]);
  },

  async "damaged and newer data is reported and left untouched"(open) {
    const tab = await open();
    const reports = await tab.evaluate(async () => {
      await lay(plan, "One", "Two");
      const sound = await dump();
      const [key, text] = sound.records.find(([, text]) => text.includes('"kind":"step"'));
      const faults = {
        "no head": (heads) => heads.delete("chat"),
        "a head that is not text": (heads) => heads.put({}, "chat"),
        "a head cut short": (heads) => heads.put(sound.heads[0][1].slice(0, 30), "chat"),
        "a missing record": (_, records) => records.delete(key),
        "a record cut short": (_, records) => records.put(text.slice(0, 30), key),
        "an unknown status": (_, records) => records.put(text.replace("pending", "odd"), key),
        "a step with no group": (_, records) => records.put(text.replace('"group":"', '"group":"x'), key),
        newer: (heads) => heads.put('{"head":{"format":99}}', "chat"),
      };
      const reports = {};
      for (const [name, fault] of Object.entries(faults)) {
        await restore(sound);
        await raw(fault);
        const before = JSON.stringify(await dump());
        const fresh = reopen();
        const victim = fresh.get("chat");
        const outcomes = [await outcome(victim.ready()), await outcome(victim.user.add({ title: "Over" }))];
        const { loaded, error } = victim.status();
        reports[name] = [...outcomes, loaded, error?.code, before === JSON.stringify(await dump())];
        reports[name].push(
          await outcome(fresh.delete("chat").finally(fresh.close)),
          (await dump()).records.length > 0,
        );
      }
      reports.listed = (await plans.list()).map(({ chatId, error }) => [chatId, error.code]);
      await plans.clear();
      reports.cleared = await dump();
      return reports;
    });
    const { newer, listed, cleared, ...damaged } = reports;
    const report = (code) => [`rejected ${code}`, `rejected ${code}`, false, code, true];
    for (const [name, got] of Object.entries(damaged))
      expect(got, name).toEqual([...report("damaged"), "ok", false]);
    expect(newer).toEqual([...report("outdated"), "rejected outdated", true]);
    expect(listed).toEqual([["chat", "outdated"]]);
    expect(cleared).toEqual({ heads: [], records: [] });
  },

  async "an open tab lets a newer version upgrade the database, and then says it is outdated"(open) {
    const [old, newer] = [await open(), await open()];
    await old.evaluate(async () => {
      await lay(plan, "One");
      window.told = until(plan, () => plan.status().error);
    });
    await newer.evaluate(async () => (await settled(indexedDB.open("chatplan", 2))).close());
    const seen = await old.evaluate(async () => {
      await told;
      const refused = [
        plan.status().error.code,
        await outcome(lay(plan, "Two")),
        await outcome(plans.list()),
      ];
      const kept = [titles(plan), (await dump()).heads.length];
      await plans.clear();
      return [...refused, ...kept, await outcome(lay(plan, "Three")), titles(plan)];
    });
    expect(seen).toEqual(["outdated", "rejected outdated", "rejected outdated", ["One"], 1, "ok", ["Three"]]);
  },
};
