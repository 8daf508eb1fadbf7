// What a browser does to a page's storage, done for real through Chromium's debugging protocol.

import { expect, test } from "./tabs.js";

test("with the quota full a call rejects, and memory and storage still agree", async ({
  open,
  context,
  origin,
}) => {
  const tab = await open();
  const session = await context.newCDPSession(tab);
  // Chromium remembers the free space that it has once seen, so the quota is set before the first write.
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 200_000 });
  const full = await tab.evaluate(async () => {
    const note = () =>
      crypto.getRandomValues(new Uint8Array(1900)).reduce((text, n) => text + n.toString(16), "");
    let [accepted, result] = [-1, "ok"];
    for (; result === "ok" && accepted < 1000; accepted++) {
      result = await outcome(plan.user.add({ title: `Item ${accepted + 1}`, note: note() }));
    }
    const counts = [titles(plan).length, titles(await stored()).length, (await plan.brief()).open];
    return { result, accepted, counts, error: plan.status().error?.code };
  });
  expect(full).toMatchObject({
    result: "rejected quota",
    error: "quota",
    counts: Array(3).fill(full.accepted),
  });
  expect(full.accepted).toBeGreaterThan(0);

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  const later = await tab.evaluate(async () => [
    await outcome(plan.user.add({ title: "Room" })),
    plan.status().error,
  ]);
  expect(later).toEqual(["ok", undefined]);
});

test("when the site's data is cleared, an open tab empties and goes on", async ({
  open,
  context,
  origin,
}) => {
  const tab = await open();
  await tab.evaluate(async () => {
    await lay(plan, "One");
    window.emptied = until(plan, () => titles(plan).length === 0);
  });
  const session = await context.newCDPSession(tab);
  await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "all" });
  const after = await tab.evaluate(async () => {
    await emptied;
    await plan.user.add({ title: "Fresh" });
    return [titles(plan), titles(await stored()), plan.status().error];
  });
  expect(after).toEqual([["Fresh"], ["Fresh"], undefined]);
});

test("a tab frozen in a transaction gives the others a time-out, not a hang", async ({ open, context }) => {
  const [frozen, other] = [await open(), await open()];
  await other.evaluate(() => lay(plan, "One"));
  const session = await context.newCDPSession(frozen);
  await session.send("Debugger.enable");
  const paused = new Promise((resolve) => session.once("Debugger.paused", resolve));
  await frozen.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      IDBObjectStore.prototype.put = put;
      // biome-ignore lint/suspicious/noDebugger: this is what freezes the tab.
      debugger;
      return put.apply(this, args);
    };
    window.adding = outcome(plan.user.add({ title: "Frozen" }));
  });
  await paused;

  const waits = await other.evaluate(async () => {
    const { hurry } = await import("/page/faults.js");
    const add = () => plan.user.add({ title: "Lost" }).catch((error) => error);
    const errors = await hurry(() => Promise.all([add(), add(), add()]));
    return { codes: errors.map(({ code }) => code), timeOuts: new Set(errors).size };
  });
  expect(waits).toEqual({ codes: ["timeout", "timeout", "timeout"], timeOuts: 1 });

  await session.send("Debugger.resume");
  expect(await frozen.evaluate(() => adding)).toBe("ok");
  const after = await other.evaluate(() => plan.user.add({ title: "After" }).then(() => titles(plan)));
  expect(after).toEqual(["One", "Frozen", "After"]);
});

test("an upgrade that another tab blocks gives a time-out, and then recovers", async ({ open }) => {
  const [blocker, tab] = [await open(), await open()];
  await blocker.evaluate(async () => {
    await lay(plan, "One");
    await plans.close();
    window.held = await settled(indexedDB.open("chatplan"));
    const upgrade = indexedDB.open("chatplan", 2);
    upgrade.onupgradeneeded = () => upgrade.transaction.abort();
    upgrade.onerror = (event) => event.preventDefault();
    await new Promise((resolve) => upgrade.addEventListener("blocked", resolve));
  });
  const blocked = () => import("/page/faults.js").then(({ hurry }) => hurry(() => outcome(plan.ready())));
  expect(await tab.evaluate(blocked)).toBe("rejected timeout");
  await blocker.evaluate(() => held.close());
  expect(await tab.evaluate(() => plan.ready().then(() => [titles(plan), plan.status().error]))).toEqual([
    ["One"],
    undefined,
  ]);
});

test("a watched plan loads by itself once the tab that held storage is gone", async ({ open }) => {
  const [holder, tab] = [await open(), await open()];
  await holder.evaluate(async () => {
    await lay(plan, "One");
    const heads = (await settled(indexedDB.open("chatplan")))
      .transaction("heads", "readwrite")
      .objectStore("heads");
    const hold = () => heads.get("chat").addEventListener("success", hold);
    await settled(heads.get("chat")).then(hold);
  });
  const failure = await tab.evaluate(async () => {
    const { hurry } = await import("/page/faults.js");
    await hurry(() => {
      window.loaded = until(plan, () => plan.status().loaded);
      return until(plan, () => plan.status().error);
    });
    return plan.status().error.code;
  });
  expect(failure).toBe("timeout");
  await holder.close();
  expect(await tab.evaluate(() => loaded.then(() => [titles(plan), plan.status().error]))).toEqual([
    ["One"],
    undefined,
  ]);
});

test("without IndexedDB the error says so, and nothing falls back to memory", async ({ open }) => {
  const tab = await open();
  const errors = await tab.evaluate(async () => {
    const failure = async (get) => {
      Object.defineProperty(window, "indexedDB", { get, configurable: true });
      const plan = reopen().get("chat");
      plan.subscribe(() => {});
      const { code, message } = await lay(plan, "One").catch((error) => error);
      return [code, message, titles(plan), plan.status().loaded];
    };
    const forbidden = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    return [await failure(() => undefined), await failure(forbidden)];
  });
  expect(errors).toEqual([
    ["unavailable", expect.stringMatching(/IndexedDB.*not available.*memoryStorage/), [], false],
    ["unavailable", expect.stringMatching(/IndexedDB.*Access is denied/), [], false],
  ]);
});

test("a page that wakes up looks again, since it may have missed notices", async ({ open }) => {
  const [sleeper, writer] = [await open(), await open()];
  await sleeper.evaluate(() => {
    window.caughtUp = until(plan, () => titles(plan).length === 1);
    return plan.ready();
  });
  await writer.evaluate(() => {
    BroadcastChannel.prototype.postMessage = () => {};
    return lay(plan, "One");
  });
  expect(await sleeper.evaluate(() => titles(plan))).toEqual([]);
  await sleeper.evaluate(() => dispatchEvent(new Event("pageshow")) && caughtUp);
});

test("damage that only the engine can see stays in the status until the plan is deleted", async ({
  open,
}) => {
  const tab = await open();
  const seen = await tab.evaluate(async () => {
    await lay(plan, "One");
    await plan.checkpoint("key");
    const [key] = (await dump()).records.find(([key]) => !key.includes("node/"));
    await raw((_, records) => records.delete(key));
    const victim = reopen().get("chat");
    const called = await outcome(victim.brief());
    await victim.ready();
    const before = [titles(victim), victim.status().error?.code];
    await Promise.all([plans.delete("chat"), until(victim, () => titles(victim).length === 0)]);
    return [called, ...before, victim.status().error];
  });
  expect(seen).toEqual(["rejected damaged", ["One"], "damaged", undefined]);
});
