// The rules of the turn, R1 to R9, through every adapter. The test that plays them gives `stack`.

import {
  ASK,
  advance,
  begin,
  during,
  expect,
  gate,
  heard,
  idOf,
  outline,
  results,
  told,
} from "../fixtures.js";
import { DEPLOY, DONE, SEARCH } from "./moves.js";

/** The app's tools, and the names of those that have run. */
function appTools() {
  const ran: string[] = [];
  const tool = (name: string) => () => `${name} ${ran.push(name)}`;
  return { ran, tools: { deploy: tool("deploy"), search: tool("search") } };
}

const start = (plan, title: string) => ({
  name: "todo_update",
  args: { id: idOf(plan, title), status: "in_progress" },
});

const lastResult = (model) => results(model.requests.at(-1)).at(-1);

export function turnStories(test) {
  test("R2 an edited message ends the old turn, which writes, runs and asks nothing more", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { ran, tools } = appTools();
    const old = gate();
    model.play([
      () => old.pause().then(() => ({ calls: [begin("Paris"), DEPLOY] })),
      { calls: [begin("Rome")] },
      ASK,
    ]);
    // Each turn has a plan object of its own, as each request to a server has.
    const ownObject = () => {
      const copy = { ...plan };
      return { ...plans, get: () => copy };
    };
    const first = stack({ model, plans: ownObject(), ...tools }, "chat").send("Book Paris");
    await old.reached;
    await stack({ model, plans: ownObject(), ...tools }, "chat").send("Book Rome");
    await expect.poll(() => plan.status().activity).toBe("waiting");
    old.release();
    await first;

    expect([outline(plan), ran, model.requests.length]).toEqual([["Rome: in_progress"], [], 3]);
    expect(plan.status().activity).toBe("waiting");
  });

  test("R2 a delete ends the turn, and the plan does not come back", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { ran, tools } = appTools();
    const again = { calls: [begin("Build"), DEPLOY] };
    model.play([{ calls: [begin("Build")] }, during(() => plans.delete(plan.chatId), again)]);
    await stack({ model, plans, ...tools }, "chat").send("Release it");
    expect([outline(plan), ran, model.requests.length]).toEqual([[], [], 2]);
    await expect.poll(() => plan.status().activity).toBe("idle");
  });

  test("R3 work runs with no plan, and beside a write that starts two steps", async ({
    stack,
    model,
    plans,
  }) => {
    const { ran, tools } = appTools();
    model.play([
      { calls: [DEPLOY] },
      { calls: [begin("Build", { title: "Lint", status: "in_progress" }), DEPLOY] },
      ASK,
    ]);
    await stack({ model, plans, ...tools }, "chat").send("Release it");
    expect(ran).toEqual(["deploy", "deploy"]);
  });

  test("R3 a refused plan call stops the work beside it", async ({ stack, model, plans }) => {
    const { ran, tools } = appTools();
    const byPosition = { name: "todo_update", args: { id: "1", status: "done" } };
    const cutOff = { name: "todo_update", args: { status: "finito" } };
    model.play([
      { calls: [begin("Build")] },
      { calls: [DEPLOY, byPosition] },
      { calls: [cutOff, DEPLOY] },
      ASK,
    ]);
    await stack({ model, plans, ...tools }, "chat").send("Release it");
    expect([ran, lastResult(model)]).toEqual([[], expect.stringContaining("Not run. ")]);
  });

  for (const [edit, make] of Object.entries({
    removing: (plan, id) => plan.user.remove(id),
    holding: (plan, id) => plan.steer.hold(id),
  })) {
    test(`R3 ${edit} the step in progress stops the work that was on its way`, async ({
      stack,
      model,
      plans,
      plan,
    }) => {
      const { ran, tools } = appTools();
      const late = during(() => make(plan, idOf(plan, "Build")), { calls: [DEPLOY] });
      model.play([{ calls: [begin("Build"), DEPLOY] }, late, ASK]);
      await stack({ model, plans, ...tools }, "chat").send("Release it");
      expect([ran, lastResult(model)]).toEqual([["deploy"], expect.stringMatching(/Not run\. .*Build/)]);
    });
  }

  test("R3 a hold stops work with no step, and another ask goes on in a new task", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { ran, tools } = appTools();
    const chat = stack({ model, plans, ...tools }, "chat");
    model.play([{ calls: [begin("Ship")] }, during(() => plan.steer.hold(idOf(plan, "Ship")), ASK)]);
    await chat.send("Release it");

    const other = {
      name: "todo_add",
      args: { title: "Put up the docs", group: "Docs", status: "in_progress" },
    };
    model.play([{ calls: [DEPLOY] }, { calls: [other, DEPLOY] }, ASK]);
    await chat.send("Meanwhile, put up the docs");
    expect([results(model.requests[3]).at(-1), ran]).toEqual([
      expect.stringContaining("todo_add"),
      ["deploy"],
    ]);
  });

  test("R3 under review, work needs a step that this turn has claimed", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { ran, tools } = appTools();
    const chat = stack({ model, plans, ...tools }, "chat");
    model.play([{ calls: [DEPLOY] }, ASK, { calls: [begin("Build")] }, ASK]);
    await chat.send("Release it", { review: true });
    await chat.send("Just start");
    model.play([{ calls: [DEPLOY] }, () => ({ calls: [start(plan, "Build"), SEARCH, DEPLOY] }), ASK]);
    await chat.send("Go on, carefully", { review: true });
    expect([results(model.requests[5]).at(-1), ran.sort()]).toEqual([
      expect.stringMatching(/Not run\. .*Build/),
      ["deploy", "search"],
    ]);
  });

  test("R4 and R5 a new tool ahead of a hold is asked about once, and told where to approve", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { ran, tools } = appTools();
    const twice = { calls: [DEPLOY, DEPLOY] };
    model.play([
      { calls: [begin("Build", "Ship")] },
      during(() => plan.steer.hold(idOf(plan, "Ship")), twice),
      { calls: [DEPLOY] },
      ASK,
    ]);
    await stack({ model, plans, ...tools }, "chat").send("Release it");

    const questions = results(model.requests[2]).slice(1);
    expect(questions).toEqual(
      Array(2).fill(expect.stringMatching(/Which step.*Ship.*Tasks panel.*yes in the chat/s)),
    );
    expect(ran).toEqual(["deploy"]);
  });

  test("R4 a removal is asked about in the next turn, and not in the one after", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { ran, tools } = appTools();
    const chat = stack({ model, plans, ...tools }, "chat");
    model.play([{ calls: [begin("Build", "Ship")] }, ASK]);
    await chat.send("Release it");
    await plan.user.remove(idOf(plan, "Ship"));
    model.play([{ calls: [DEPLOY] }, ASK, { calls: [DEPLOY] }, ASK]);
    await chat.send("Go on");
    expect([ran, lastResult(model)]).toEqual([[], expect.stringMatching(/Which step.*removed.*Ship/)]);
    await chat.send("Go on");
    expect(ran).toEqual(["deploy"]);
  });

  test("R6 a model that forgets the plan is told after eight responses", async ({ stack, model, plans }) => {
    model.play([{ calls: [begin("Build")] }, ...Array(10).fill({ calls: [SEARCH] }), ASK]);
    await stack({ model, plans, ...appTools().tools }, "chat").send("Release it");
    const warnings = model.requests.map((request) => heard(request).match(/up to date/g)?.length ?? 0);
    expect(warnings).toEqual([...Array(9).fill(0), 1, 1, 1]);
    expect(heard(model.requests[9])).toMatch(/Build.*up to date/);
  });

  for (const [edit, [first, make]] of Object.entries({
    "an added item": [begin("Build"), (plan) => plan.user.add({ title: "Feed the cat" })],
    "an answer": [
      { name: "todo_add", args: { title: "Build", group: "Trip", status: "blocked", note: "Which branch" } },
      (plan) => plan.steer.comment(idOf(plan, "Build"), "main"),
    ],
    "an approval": [begin("Build"), (plan) => plan.steer.approve()],
  })) {
    test(`R7 ${edit} during a closing question is acted on, once`, async ({ stack, model, plans, plan }) => {
      model.play([{ calls: [first] }, during(() => make(plan), ASK), ASK]);
      await stack({ model, plans, reconcile: false }, "chat").send("Go", { review: edit === "an approval" });
      expect(model.requests).toHaveLength(3);
      expect(told(model.requests[2]).at(-1)).toMatch(/The user (added|changed)/);
    });
  }

  test("R7 a paste during the last response starts nothing", async ({ stack, model, plans, plan }) => {
    model.play([during(() => plan.user.paste("- Feed the cat\n- Water the plants"), DONE)]);
    await stack({ model, plans }, "chat").send("Hello");
    expect([model.requests.length, outline(plan).length]).toEqual([1, 2]);
  });

  test("R8 a new task leads back to no earlier one, and a question in Japanese is not talked over", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const chat = stack({ model, plans }, "chat");
    model.play([{ calls: [begin("Build", "Ship")] }, { text: "続けてもよろしいですか。" }]);
    await chat.send("Release it");
    const other = { name: "todo_add", args: { title: "Convert", group: "Units", status: "in_progress" } };
    model.play([{ calls: [other] }, () => ({ calls: [advance(plan, "Convert")] }), DONE]);
    await chat.send("How far is ten miles");
    expect(model.requests).toHaveLength(5);
    expect(lastResult(model)).not.toMatch(/Build|Ship/);
  });

  test("R9 a review holds a named agent's steps too, and stops all but its unguarded tools", async ({
    stack,
    model,
    plan,
  }) => {
    const { ran, tools } = appTools();
    const scout = plan.agent("Scout");
    model.play([{ calls: [begin("Build"), SEARCH, DEPLOY] }, ASK]);
    await stack({ model, plans: { get: () => scout }, ...tools }, "chat").send("Release it", {
      review: true,
    });
    expect([outline(plan), plan.snapshot().groups[0].held, ran]).toEqual([
      ["Build: pending"],
      true,
      ["search"],
    ]);
  });

  test("news between two steps comes once, and where every provider takes it", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const add = during(() => plan.user.add({ title: "Feed the cat" }), { calls: [SEARCH] });
    model.play([add, { calls: [SEARCH] }, ASK, ASK]);
    const chat = stack({ model, plans, ...appTools().tools }, "chat");
    await chat.send("Look it up");
    await chat.send("Yes");
    const mentions = model.requests.map((request) => heard(request).split("Feed the cat").length - 1);
    expect(mentions).toEqual([0, 1, 1, 1]);
  });
}
