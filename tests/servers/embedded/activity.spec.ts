// Leases, as two servers that share a store see them.

import { once } from "node:events";
import { mock } from "node:test";
import { expect, test } from "@playwright/test";
import { runTurn } from "../../../web/src/agent/turn/index.js";
import { FRAME_FORMAT } from "../../../web/src/generated/formats.js";
import { memoryLeases } from "../../../web/src/server/leases.js";
import { helloFrame } from "../support/socket.js";
import { memoryStore } from "./memory-store.js";
import { embed } from "./rig.js";

const DAY = 86_400_000;
const report = (activity: string, members = {}) => ({
  type: "activity",
  format: FRAME_FORMAT,
  activity,
  ...members,
});

async function twoServers() {
  const store = { ...memoryStore(), leases: memoryLeases() };
  const [agent, page] = [embed({ store }), embed({ store, authorize: () => ["user"] })];
  const hello = await helloFrame();
  const shown = async () => {
    await agent.plan.brief();
    return (await page.frames(hello))[0];
  };
  return { store, agent, page, shown };
}

/** Only the test's body gets the false clock: in a hook it would take over the runner's own time-out. */
function clockedTest(name: string, body: () => Promise<void>) {
  test(name, () => {
    mock.timers.enable({ apis: ["setTimeout", "Date"], now: Date.now() });
    return body().finally(() => mock.timers.reset());
  });
}

const pass = (milliseconds: number) => mock.timers.tick(milliseconds);

clockedTest("working is renewed until any plan of the chat ends it, and waiting is said once", async () => {
  const { agent, shown } = await twoServers();
  expect(await shown()).toEqual(report("idle"));
  agent.plan.setActivity("working");
  await agent.settled();
  pass(25_000);
  expect(await shown()).toEqual(report("working", { ttl: 30_000 }));

  agent.server.get("c").setActivity("waiting");
  await agent.settled();
  pass(25_000);
  expect(await shown()).toEqual(report("waiting", { ttl: DAY - 25_000 }));
  pass(DAY);
  expect(await shown()).toEqual(report("idle"));
});

clockedTest("each agent has a lease of its own, which only the role agent can touch", async () => {
  const { agent, page, shown } = await twoServers();
  await agent.frames(report("waiting", { ttl: 2 * DAY }));
  expect(await agent.frames(report("working", { agent: "scout", ttl: DAY, n: 7 }))).toEqual([
    report("working", { ttl: 30_000, waiting: true, n: 7 }),
  ]);
  expect(await page.frames(report("idle", { agent: "scout" }))).toMatchObject([{ activity: "working" }]);
  pass(30_000);
  expect(await shown()).toEqual(report("waiting", { ttl: DAY - 30_000 }));
  await agent.server.delete("c");
  expect(await shown()).toEqual(report("idle"));
});

clockedTest("a chat holds 100 leases, and lapsed ones are removed", async () => {
  const { store, agent } = await twoServers();
  for (let index = 0; index <= 100; index++) {
    await agent.frames(report("waiting", { agent: `agent ${index}`, ttl: index === 50 ? 500 : 1000 }));
  }
  const names = (await store.leases.list("c")).map((lease) => lease.agent);
  expect(names).toHaveLength(100);
  expect(names).not.toContain("agent 50");
  pass(1000);
  await agent.frames(report("idle"));
  expect(await store.leases.list("c")).toEqual([]);
});

clockedTest("working does not return after a delete", async () => {
  const { agent, shown } = await twoServers();
  agent.plan.agent("scout").setActivity("working");
  await agent.server.delete("c");
  pass(15_000);
  expect(await shown()).toEqual(report("idle"));
});

clockedTest("two servers with a chat of the same id each renew their own lease", async () => {
  const [first, second] = [await twoServers(), await twoServers()];
  first.agent.plan.setActivity("working");
  second.agent.plan.setActivity("idle");
  await first.agent.settled();
  pass(25_000);
  expect(await first.shown()).toEqual(report("working", { ttl: 30_000 }));
});

for (const [ending, activity] of [
  ["deletes the chat", "idle"],
  ["has a newer turn wait", "waiting"],
]) {
  clockedTest(`a turn renews its lease until another server ${ending}`, async () => {
    const { agent, page, shown } = await twoServers();
    const asking = new EventTarget();
    const turn = runTurn(agent.plan, { key: "m1" }, ({ signal }) => {
      asking.dispatchEvent(new Event("asked"));
      return once(signal, "abort").then(() => "");
    });
    await once(asking, "asked");
    pass(25_000);
    expect(await shown()).toEqual(report("working", { ttl: 30_000 }));

    if (activity === "idle") {
      await page.server.delete("c");
    } else {
      const newer = await page.plan.turn("begin", { key: "m2" });
      await page.plan.turn("end", { turn: newer.turn, waiting: true });
    }
    pass(10_000);
    await turn;
    expect(await shown()).toMatchObject({ activity });
  });
}
