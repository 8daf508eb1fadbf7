// What users do with an agent, told once and played through every adapter with its framework's real client.
// The test that plays them gives `stack`.

import { instructions } from "chatplan/tools";
import {
  ASK,
  advance,
  begin,
  expect,
  gate,
  idOf,
  outline,
  results,
  told,
  watchActivity,
  write,
} from "../fixtures.js";
import type { ModelRequest } from "../model-server.js";
import { DEPLOY, DONE } from "./moves.js";

/** Counts the runs of the app's own tool. */
function counter() {
  const count = { runs: 0, deploy: () => `Deployed ${++count.runs}.` };
  return count;
}

/** A prompt's cache holds only if each request is the last one and more. */
function expectOnlyAppended(requests: ModelRequest[]) {
  const flat = ({ messages }: ModelRequest) =>
    messages.map(({ role, text, calls = [] }) => [role, text, calls.length]);
  for (const [index, request] of requests.slice(1).entries()) {
    const before = requests[index];
    expect(request.system).toBe(before.system);
    expect(flat(request).slice(0, before.messages.length)).toEqual(flat(before));
  }
}

export function stories(test) {
  test("a whole plan takes one call a step, and the model sees only texts", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const work = counter();
    model.play([
      { text: "Here is the plan.", calls: [begin("Build", "Ship"), DEPLOY] },
      () => ({ calls: [advance(plan, "Build", "Ship"), DEPLOY] }),
      () => ({ calls: [advance(plan, "Ship")] }),
      DONE,
    ]);
    const activity = watchActivity(plan);
    await stack({ model, plans, deploy: work.deploy }, "chat").send("Release it");

    expect([outline(plan), work.runs, model.requests.length]).toEqual([["Build: done", "Ship: done"], 2, 4]);
    await expect.poll(() => activity.at(-1)).toBe("idle");
    expect(activity).toContain("working");
    expect(model.requests[3].system).toContain(instructions());
    expect(model.requests[3].tools).toEqual(
      expect.arrayContaining(["deploy", "todo_add", "todo_list", "todo_remove", "todo_update", "todo_write"]),
    );
    expect(results(model.requests[3]).join()).toContain(idOf(plan, "Ship"));
    expect(results(model.requests[3]).join()).not.toContain('"hints"');
    expectOnlyAppended(model.requests);
  });

  test("a step removed midway is not worked on, and stays out", async ({ stack, model, plans, plan }) => {
    const work = counter();
    model.play([
      { calls: [begin("Build", "Ship", "Announce")] },
      async () => {
        const calls = [advance(plan, "Build", "Ship"), DEPLOY];
        await plan.user.remove(idOf(plan, "Ship"));
        return { calls };
      },
      { calls: [begin("Announce", "Ship")] },
      () => ({ calls: [advance(plan, "Announce")] }),
      DONE,
    ]);
    await stack({ model, plans, deploy: work.deploy }, "chat").send("Release it");

    expect([outline(plan), work.runs]).toEqual([["Build: done", "Announce: done"], 0]);
    const [, update, deploy] = results(model.requests[2]);
    expect(update).toContain("Ship");
    expect(deploy).toMatch(/Not run\. The user removed .*Ship/);
    expect(deploy).not.toContain(update);
  });

  for (const order of ["before", "after"]) {
    test(`a hold stops the tool called ${order} the update, and approval lets it run once`, async ({
      stack,
      model,
      plans,
      plan,
    }) => {
      const work = counter();
      const together = (call) => ({ calls: order === "before" ? [DEPLOY, call] : [call, DEPLOY] });
      model.play([
        { calls: [begin("Build", "Ship")] },
        async () => {
          await plan.steer.hold(idOf(plan, "Ship"));
          return together(advance(plan, "Build", "Ship"));
        },
        { calls: [DEPLOY] },
        { text: "Shipping waits for your approval." },
      ]);
      const chat = stack({ model, plans, deploy: work.deploy }, "chat");
      await chat.send("Release it");
      expect([outline(plan), work.runs, model.requests.length]).toEqual([
        ["Build: done", "Ship: pending"],
        0,
        4,
      ]);
      expect(results(model.requests[3]).filter((text) => text.includes("Not run. "))).toHaveLength(2);

      await plan.steer.approve(idOf(plan, "Ship"));
      model.play([
        together({ name: "todo_update", args: { id: idOf(plan, "Ship"), status: "in_progress" } }),
        () => ({ calls: [advance(plan, "Ship")] }),
        DONE,
      ]);
      await chat.send("Approved");
      expect([outline(plan), work.runs]).toEqual([["Build: done", "Ship: done"], 1]);
    });
  }

  test("a plan under review starts nothing until it is approved", async ({ stack, model, plans, plan }) => {
    const work = counter();
    model.play([{ calls: [begin("Build", "Ship"), DEPLOY] }, { text: "The plan is ready." }]);
    const chat = stack({ model, plans, deploy: work.deploy, reconcile: true }, "chat");
    await chat.send("Release it", { review: true });
    expect([outline(plan), work.runs, model.requests.length]).toEqual([
      ["Build: pending", "Ship: pending"],
      0,
      2,
    ]);
    expect(plan.status().awaiting).toBe(plan.snapshot().groups[0].id);

    await plan.steer.approve();
    model.play([{ calls: [begin("Build", "Ship"), DEPLOY] }, { text: "Shall I ship?" }]);
    await chat.send("Go ahead");
    expect([outline(plan), work.runs]).toEqual([["Build: in_progress", "Ship: pending"], 1]);
  });

  test("a plan that the user asked only to see is not pushed on", async ({ stack, model, plans }) => {
    model.play([{ calls: [write("Build", "Ship")] }, { text: "I will wait." }, { text: "Four." }]);
    const chat = stack({ model, plans }, "chat");
    await chat.send("Plan it, and do not start until I approve");
    await chat.send("What is two and two");
    expect(told(model.requests.at(-1))).toEqual([
      "Plan it, and do not start until I approve",
      "What is two and two",
    ]);
  });

  test("an agent that stops early is reminded once, and the reminder stays", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    model.play([
      { calls: [begin("Build", "Ship")] },
      DONE,
      () => ({ calls: [advance(plan, "Build")] }),
      DONE,
      DONE,
    ]);
    const chat = stack({ model, plans }, "chat");
    await chat.send("Release it");
    expect(model.requests).toHaveLength(4);
    expect(model.requests[2].messages.at(-1)).toMatchObject({
      role: "user",
      text: expect.stringContaining("Ship"),
    });

    await chat.send("Thanks");
    expect(model.requests).toHaveLength(5);
    expectOnlyAppended(model.requests);
  });

  test("an item added to an idle plan is in the very first request, once", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    model.play([DONE, () => ({ calls: [advance(plan, "Feed the cat")] }), DONE, DONE]);
    const chat = stack({ model, plans }, "chat");
    await chat.send("Hello");
    await plan.user.add({ title: "Feed the cat" });
    await chat.send("Anything for you");
    await chat.send("Thanks");

    const mentions = model.requests.map((request) => told(request).join().split("Feed the cat").length - 1);
    expect([mentions, outline(plan)]).toEqual([[0, 1, 1, 1], ["Feed the cat: done"]]);
    expectOnlyAppended(model.requests);
  });

  test("an item added during the last response is still taken up", async ({ stack, model, plans, plan }) => {
    model.play([
      () => plan.user.add({ title: "Feed the cat" }).then(() => DONE),
      () => ({ calls: [advance(plan, "Feed the cat")] }),
      DONE,
    ]);
    await stack({ model, plans }, "chat").send("Hello");
    expect(outline(plan)).toEqual(["Feed the cat: done"]);
  });

  test("regenerate and edit rewind the agent's work and keep the user's", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const adds = (title: string) => [
      { calls: [{ name: "todo_add", args: { title, group: "Trip" } }] },
      { text: "More?" },
    ];
    model.play([...adds("Book"), ...adds("Pack"), ...adds("Rest"), ...adds("Stay home")]);
    const chat = stack({ model, plans }, "chat");
    await chat.send("First");
    await chat.send("Second");
    await plan.user.add({ title: "Feed the cat" });

    await chat.regenerate();
    expect(outline(plan)).toEqual(["Book: pending", "Rest: pending", "Feed the cat: pending"]);
    expect(told(model.requests[4]).join()).toContain("Feed the cat");
    await chat.edit("Never mind");
    expect(outline(plan)).toEqual(["Stay home: pending", "Feed the cat: pending"]);
    expect(told(model.requests[6]).join()).toContain("Feed the cat");
  });

  for (const reconcile of ["turn", true]) {
    test(`what Stop ended is not revived, with reconcile: ${reconcile}`, async ({
      stack,
      model,
      plans,
      plan,
    }) => {
      const { pause, reached } = gate();
      model.play([
        { calls: [begin("Build", "Ship")] },
        () => pause().then(() => ({ calls: [advance(plan, "Build", "Ship")] })),
      ]);
      const chat = stack({ model, plans, reconcile }, "chat");
      const answered = chat.send("Release it");
      await reached;
      chat.stop();
      await Promise.all([answered, model.requests[1].closed]);
      expect(outline(plan)).toEqual(["Build: in_progress", "Ship: pending"]);
      await expect.poll(() => plan.status().activity).toBe("idle");

      model.play([{ calls: [{ name: "todo_list" }] }, { text: "Forgotten." }]);
      await chat.send("Forget that");
      expect([model.requests.length, told(model.requests[3])]).toEqual([4, ["Release it", "Forget that"]]);
    });
  }

  test("a model that never ends is cut off at maxSteps", async ({ stack, model, plans, plan }) => {
    model.play(() => ({ calls: [{ name: "todo_list" }] }));
    await stack({ model, plans, maxSteps: 3 }, "chat").send("Go");
    expect(model.requests).toHaveLength(3);
    await expect.poll(() => plan.status().activity).toBe("idle");
  });

  test("two sub-agents work side by side, and leave the lead its news", async ({ stack, model, plan }) => {
    await plan.call("todo_write", write("Flights", "Hotels").args);
    await plan.user.add({ title: "Feed the cat" });
    const gates = { Flights: gate(), Hotels: gate() };
    model.play(async (request) => {
      const [step] = told(request);
      const made = results(request).length;
      if (made === 0)
        return { calls: [{ name: "todo_update", args: { id: idOf(plan, step), status: "in_progress" } }] };
      await gates[step].pause();
      return step === "Flights" && made === 1 ? { calls: [advance(plan, step)] } : { text: "Will that do?" };
    });
    const working = Object.keys(gates).map((step) => {
      const agent = plan.agent(`${step} scout`);
      return stack({ model, plans: { get: () => agent }, reconcile: false }, step).send(step);
    });
    await Promise.all([gates.Flights.reached, gates.Hotels.reached]);
    await expect
      .poll(() => plan.snapshot().groups[0].todos)
      .toMatchObject([
        { status: "in_progress", agent: "Flights scout" },
        { status: "in_progress", agent: "Hotels scout" },
      ]);

    gates.Flights.release();
    await working[0];
    await expect.poll(() => plan.status().activity).toBe("working");
    gates.Hotels.release();
    await working[1];
    expect(outline(plan)).toEqual(["Flights: done", "Hotels: pending", "Feed the cat: pending"]);
    await expect.poll(() => plan.status().activity).toBe("idle");

    model.play([ASK]);
    await stack({ model, plans: { get: () => plan } }, "chat").send("How did it go");
    expect(told(model.requests.at(-1)).join()).toContain("Feed the cat");
  });
}
