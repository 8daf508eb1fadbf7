// What stands behind a tick, V1 to V7, through every adapter. The test that plays them gives `stack`.

import { setTimeout as sleep } from "node:timers/promises";
import {
  ASK,
  advance,
  begin,
  during,
  expect,
  gate,
  heard,
  idOf,
  itemOf,
  outline,
  results,
  told,
  workOf,
} from "../fixtures.js";
import { DEPLOY, DONE, SEARCH } from "./moves.js";

/** The app's tools, and the names of those that have run. `deploy` throws on its first `failures` runs. */
function appTools(failures = 0) {
  const ran: string[] = [];
  function deploy() {
    ran.push("deploy");
    if (failures-- > 0) throw new Error("The disk is full.");
    return "Deployed.";
  }
  return { ran, tools: { deploy, search: () => `search ${ran.push("search")}` } };
}

/** A check that gives these findings in turn, and the titles that it was asked about. */
function checkGiving(...findings: (boolean | string | undefined | Error)[]) {
  const asked: string[] = [];
  function check({ item }) {
    const finding = findings[asked.push(item.title) - 1];
    if (finding instanceof Error) throw finding;
    return finding;
  }
  return { asked, check };
}

const update = (plan, title: string, args: object) => ({
  name: "todo_update",
  args: { id: idOf(plan, title), ...args },
});

const lastResult = (model, request: number) => results(model.requests[request]).at(-1);

export function doneStories(test) {
  recordStories(test);
  checkStories(test);
  leftOutStories(test);
}

function recordStories(test) {
  test("V1 each step shows what ran under it, and the model does not see that", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    model.play([
      { calls: [DEPLOY, begin("Build", "Ship")] },
      { calls: [SEARCH, DEPLOY, DEPLOY] },
      () => ({ calls: [SEARCH, advance(plan, "Build", "Ship")] }),
      () => ({ calls: [advance(plan, "Ship"), { name: "todo_list" }] }),
      { calls: [SEARCH] },
      DONE,
    ]);
    await stack({ model, plans, ...appTools(1).tools }, "chat").send("Release it");

    expect([workOf(plan, "Build"), workOf(plan, "Ship")]).toEqual([
      ["deploy 1/3", "search 0/1"],
      ["search 0/1"],
    ]);
    const { startedAt, finishedAt, checked } = itemOf(plan, "Build");
    expect([startedAt <= finishedAt, checked]).toEqual([true, undefined]);
    expect(lastResult(model, 4)).not.toMatch(/deploy|search/);
    expect(JSON.stringify(plan.snapshot())).not.toMatch(/Deployed|disk/);
  });

  test("V1 a stopped call is no run", async ({ stack, model, plans, plan }) => {
    const refused = { name: "todo_update", args: { id: "1", status: "done" } };
    model.play([{ calls: [begin("Build")] }, { calls: [refused, DEPLOY, SEARCH] }, ASK]);
    await stack({ model, plans, ...appTools().tools }, "chat").send("Release it");
    expect(workOf(plan, "Build")).toEqual(["search 0/1"]);
  });

  test("V1 the last response that maxSteps allows has its work recorded", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { ran, tools } = appTools();
    // An AG-UI app runs the agent again by itself, with its own tool's result.
    model.play([{ calls: [begin("Build"), DEPLOY] }, { calls: [DEPLOY] }, ASK]);
    await stack({ model, plans, maxSteps: 2, ...tools }, "chat").send("Release it");
    expect(ran).toHaveLength(2);
    await expect.poll(() => workOf(plan, "Build")).toEqual(["deploy 0/2"]);
  });

  test("V1 and V7 the next turn counts nothing again, and a regenerate takes its record back", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const chat = stack({ model, plans, ...appTools().tools }, "chat");
    model.play([{ calls: [begin("Build"), DEPLOY] }, ASK, { calls: [SEARCH] }, ASK, ASK]);
    await chat.send("Release it");
    await chat.send("Yes");
    expect(workOf(plan, "Build")).toEqual(["deploy 0/1", "search 0/1"]);
    await chat.regenerate();
    expect(workOf(plan, "Build")).toEqual(["deploy 0/1"]);
  });

  test("V1 a named agent's work goes under its own step", async ({ stack, model, plans, plan }) => {
    await plan.call("todo_write", begin("Build", "Ship").args);
    const scout = plan.agent("Scout");
    model.play([{ calls: [update(plan, "Ship", { status: "in_progress" }), DEPLOY] }, ASK]);
    await stack({ model, plans: { ...plans, get: () => scout }, ...appTools().tools }, "chat").send(
      "Ship it",
    );
    expect([workOf(plan, "Build"), workOf(plan, "Ship")]).toEqual([[], ["deploy 0/1"]]);
  });

  test("V2 finishing after a failure needs a note, and the next step's work waits", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { ran, tools } = appTools(1);
    model.play([
      { calls: [begin("Build", "Ship"), DEPLOY] },
      () => ({ calls: [advance(plan, "Build", "Ship"), DEPLOY] }),
      () => ({ calls: [update(plan, "Build", { status: "done", note: "It was live already" })] }),
      ASK,
    ]);
    await stack({ model, plans, ...tools }, "chat").send("Release it");

    expect(results(model.requests[2]).slice(2)).toEqual([
      expect.stringMatching(/Build.*deploy.*failed/s),
      expect.stringContaining("Not run. "),
    ]);
    expect(ran).toEqual(["deploy"]);
    expect(itemOf(plan, "Build")).toMatchObject({ status: "done", lastFailed: true });
  });

  test("V2 the last run is the last in the model's order, not the slowest", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { tools } = appTools(1);
    const search = () => sleep(100).then(tools.search);
    model.play([
      { calls: [begin("Build"), SEARCH, DEPLOY] },
      () => ({ calls: [advance(plan, "Build")] }),
      ASK,
    ]);
    await stack({ model, plans, ...tools, search }, "chat").send("Release it");
    expect(itemOf(plan, "Build")).toMatchObject({
      status: "in_progress",
      lastTool: "deploy",
      lastFailed: true,
    });
  });
}

function checkStories(test) {
  test("V3 the check refuses a false done, passes a true one, and may have no opinion", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const seen = [];
    function check({ item }) {
      seen.push([item.title, item.work?.length ?? 0]);
      if (item.title === "Build") return item.work?.length > 0 || "Nothing was built.";
    }
    const finishBuild = () => ({ calls: [advance(plan, "Build", "Ship")] });
    model.play([
      { calls: [begin("Build", "Ship")] },
      finishBuild,
      { calls: [DEPLOY] },
      finishBuild,
      () => ({ calls: [advance(plan, "Ship")] }),
      DONE,
    ]);
    await stack({ model, plans, check, ...appTools().tools }, "chat").send("Release it");

    expect(lastResult(model, 2)).toContain("Nothing was built.");
    expect(seen).toEqual([
      ["Build", 0],
      ["Build", 1],
      ["Ship", 0],
    ]);
    expect([outline(plan), itemOf(plan, "Build").checked, itemOf(plan, "Ship").checked]).toEqual([
      ["Build: done", "Ship: done"],
      true,
      undefined,
    ]);
  });

  test("V3 it is asked once for each finish, by any tool", async ({ stack, model, plans, plan }) => {
    const { asked, check } = checkGiving(true, true, true);
    const done = (title: string) => ({ title, status: "done" });
    const write = {
      name: "todo_write",
      args: { groups: [{ title: "Trip", todos: [done("Build"), done("Ship")] }] },
    };
    const add = { name: "todo_add", args: { ...done("Tell"), group: "Trip" } };
    model.play([{ calls: [begin("Build", "Ship")] }, { calls: [write, add, SEARCH] }, DONE]);
    await stack({ model, plans, check, ...appTools().tools }, "chat").send("Release it");
    expect(asked).toEqual(["Build", "Ship", "Tell"]);
    expect(asked.map((title) => itemOf(plan, title).checked)).toEqual([true, true, true]);
  });

  test("V3 a check that throws keeps the item open, and its words from the model", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { check } = checkGiving(new Error("ci.internal is down"));
    model.play([{ calls: [begin("Build")] }, () => ({ calls: [advance(plan, "Build")] }), ASK]);
    await stack({ model, plans, check }, "chat").send("Release it");
    expect([outline(plan), lastResult(model, 2)]).toEqual([
      ["Build: in_progress"],
      expect.stringContaining("check"),
    ]);
    expect(heard(model.requests[2])).not.toContain("ci.internal");
  });

  test("V3 the third refusal blocks the item", async ({ stack, model, plans, plan }) => {
    const { asked, check } = checkGiving(...Array(3).fill("Two tests fail."));
    model.play([
      { calls: [begin("Build")] },
      ...Array(3).fill(() => ({ calls: [advance(plan, "Build")] })),
      DONE,
    ]);
    await stack({ model, plans, check, ...appTools().tools }, "chat").send("Release it");
    expect([asked.length, model.requests.length]).toEqual([3, 5]);
    expect(itemOf(plan, "Build")).toMatchObject({ blocked: true, note: "Two tests fail." });
  });

  test("V3 work beside a refused finish runs as a retry, but not for the next step", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { ran, tools } = appTools();
    const { check } = checkGiving("Two tests fail.", "Two tests fail.");
    model.play([
      { calls: [begin("Build", "Ship")] },
      () => ({ calls: [advance(plan, "Build", "Ship"), DEPLOY] }),
      () => ({ calls: [advance(plan, "Build"), DEPLOY] }),
      ASK,
    ]);
    await stack({ model, plans, check, ...tools }, "chat").send("Release it");
    expect([lastResult(model, 2), ran]).toEqual([expect.stringContaining("Not run. "), ["deploy"]]);
    expect([workOf(plan, "Build"), workOf(plan, "Ship")]).toEqual([["deploy 0/1"], []]);
  });

  test("V3 work waits for a slow check, and the agent shows as working meanwhile", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { ran, tools } = appTools();
    let meanwhile: unknown;
    async function check() {
      // Longer than any wait of an adapter's own.
      await sleep(2_500);
      meanwhile = [[...ran], plan.status().activity];
      return true;
    }
    model.play([
      { calls: [begin("Build", "Ship")] },
      () => ({ calls: [DEPLOY, advance(plan, "Build", "Ship")] }),
      ASK,
    ]);
    await stack({ model, plans, check, ...tools }, "chat").send("Release it");
    expect([meanwhile, workOf(plan, "Ship")]).toEqual([[[], "working"], ["deploy 0/1"]]);
  });

  test("V3 Stop ends the wait for a check, and nothing finishes or runs", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { ran, tools } = appTools();
    const { pause, reached, release } = gate();
    model.play([
      { calls: [begin("Build", "Ship")] },
      () => ({ calls: [advance(plan, "Build", "Ship"), DEPLOY] }),
    ]);
    const chat = stack({ model, plans, check: () => pause().then(() => true), ...tools }, "chat");
    const answered = chat.send("Release it");
    await reached;
    chat.stop();
    await answered;
    await expect.poll(() => plan.status().activity).toBe("idle");
    release();

    model.play([ASK]);
    await chat.send("Where are we?");
    expect([outline(plan), ran]).toEqual([["Build: in_progress", "Ship: pending"], []]);
  });
}

function leftOutStories(test) {
  test("V4 a skipped step needs a note, is not checked, and is counted apart", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { asked, check } = checkGiving();
    model.play([
      { calls: [begin("Migrate", "Ship")] },
      () => ({ calls: [update(plan, "Migrate", { status: "skipped" })] }),
      () => ({
        calls: [
          update(plan, "Migrate", { status: "skipped", note: "Nothing to migrate" }),
          { name: "todo_list" },
        ],
      }),
      ASK,
    ]);
    await stack({ model, plans, check }, "chat").send("Release it");
    expect([lastResult(model, 2), lastResult(model, 3), asked]).toEqual([
      expect.stringContaining("note"),
      expect.stringContaining("1 skipped"),
      [],
    ]);
    expect(itemOf(plan, "Migrate")).toMatchObject({
      status: "done",
      skipped: true,
      note: "Nothing to migrate",
    });
  });

  test("V5 a dropped step is listed, and once restored it outlasts the next write", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const chat = stack({ model, plans }, "chat");
    model.play([{ calls: [begin("Build", "Ship")] }, { calls: [begin("Build")] }, ASK]);
    await chat.send("Release it");
    expect(plan.dropped()).toMatchObject([{ title: "Ship" }]);

    await plan.user.restore(plan.dropped()[0].id);
    model.play([{ calls: [begin("Build")] }, ASK]);
    await chat.send("Go on");
    expect(told(model.requests[3]).join()).toContain("Ship");
    expect([outline(plan), plan.dropped()]).toEqual([["Build: in_progress", "Ship: pending"], []]);
  });

  test("V6 a step that is sent back during the last response is done again, once", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { asked, check } = checkGiving(true, undefined);
    const finish = () => ({ calls: [advance(plan, "Build")] });
    const sendBack = () => plan.steer.sendBack(idOf(plan, "Build"), "The index is missing");
    model.play([{ calls: [begin("Build")] }, finish, during(sendBack, DONE), finish, DONE]);
    await stack({ model, plans, check, reconcile: false }, "chat").send("Release it");

    const mentions = model.requests.map(
      (request) => told(request).join().split("index is missing").length - 1,
    );
    expect([mentions, asked]).toEqual([
      [0, 0, 0, 1, 1],
      ["Build", "Build"],
    ]);
    expect([outline(plan), itemOf(plan, "Build").checked]).toEqual([["Build: done"], undefined]);
  });
}
