// What models and networks get wrong, through every adapter. The test that plays these gives `stack`.

import { ASK, add, begin, expect, gate, mark, outline, results, write } from "../fixtures.js";

/** `reusedIds`: whether the stack can talk to a provider that numbers each response's calls from zero. */
export function mishaps(test, { reusedIds = true } = {}) {
  test("parallel calls apply in the model's order", async ({ stack, model, plans, plan }) => {
    const titles = ["One", "Two", "Three", "Four", "Five", "Six"];
    model.play([{ calls: titles.map(add) }, ASK]);
    await stack({ model, plans }, "chat").send("Go");

    expect(outline(plan)).toEqual(titles.map((title) => `${title}: pending`));
    expect(results(model.requests[1])).toEqual(titles.map((title) => expect.stringContaining(title)));
    await expect.poll(() => plan.status().activity).toMatch(/waiting/);
  });

  test("arguments as models really send them reach the engine", async ({ stack, model, plans, plan }) => {
    const groups = JSON.stringify([
      { name: "Trip", steps: ["Book", { content: "Pack", status: "completed" }] },
    ]);
    model.play([{ calls: [{ name: "todo_write", args: { groups } }] }, ASK]);
    await stack({ model, plans }, "chat").send("Go");
    expect(outline(plan)).toEqual(["Book: pending", "Pack: done"]);
  });

  test("a write that the token limit cut off drops no step", async ({ stack, model, plans, plan }) => {
    await plan.call("todo_write", write("Book", "Pack").args);
    const args = '{"groups": [{"title": "Trip", "todos": [{"title": "Book"}, {"title": "Pa';
    model.play([{ calls: [{ name: "todo_write", args }], truncated: true }, ASK]);
    await stack({ model, plans }, "chat").send("Go");
    expect(outline(plan)).toEqual(["Book: pending", "Pack: pending"]);
  });

  if (reusedIds) {
    test("a reused call id is a new call, even with the same arguments", async ({
      stack,
      model,
      plans,
      plan,
    }) => {
      const again = (title: string) => ({ calls: [{ ...add(title), id: "call_0" }] });
      model.play([again("Rest"), again("Rest"), ASK, again("Walk"), ASK]);
      const chat = stack({ model, plans }, "chat");
      await chat.send("Go");
      await chat.send("Yes");

      expect(outline(plan)).toEqual(["Rest: pending", "Rest: pending", "Walk: pending"]);
      const ids = plan.snapshot().groups[0].todos.map(({ id }) => expect.stringContaining(id));
      expect(results(model.requests[4])).toEqual(ids);
    });
  }

  for (const drop of ["reset", "end"] as const) {
    test(`a dropped stream (${drop}) applies nothing, and the chat goes on`, async ({
      stack,
      model,
      plans,
      plan,
    }) => {
      let runs = 0;
      const calls = [{ name: "deploy" }, add("Whole"), write("Half", "Sent")];
      model.play([{ calls: [add("Kept")] }, { calls, drop }]);
      const chat = stack({ model, plans, deploy: () => `${++runs}` }, "chat");
      await chat.send("Go");
      expect([outline(plan), runs]).toEqual([["Kept: pending"], 0]);
      await expect.poll(() => plan.status().activity).toBe("idle");
      expect(model.requests).toHaveLength(2);

      model.play([mark(plan, "done", "Kept"), { text: "Done." }]);
      await chat.send("Again");
      expect(outline(plan)).toEqual(["Kept: done"]);
    });
  }

  test("Stop in the middle of a call hangs up, and the chat goes on", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { pause, reached } = gate();
    model.play([{ calls: [add("Kept")] }, { calls: [add("Whole"), add("Half")], pause }]);
    const chat = stack({ model, plans }, "chat");
    const answered = chat.send("Go");
    await reached;
    chat.stop();
    await Promise.all([answered, model.requests[1].closed]);
    expect(outline(plan)).toEqual(["Kept: pending"]);
    await expect.poll(() => plan.status().activity).toBe("idle");

    model.play([mark(plan, "done", "Kept"), { text: "Done." }]);
    await chat.send("Go on");
    expect([outline(plan), model.requests.length]).toEqual([["Kept: done"], 4]);
  });

  // The model server refuses a message that ends in thinking, and one whose thinking has another history.
  test("thinking survives news, a reminder, a response of nothing else, and Stop", async ({
    stack,
    model,
    plans,
    plan,
  }) => {
    const { pause, reached } = gate();
    const thinking = "Let me see.";
    await plan.user.add({ title: "Feed the cat" });
    model.play([
      { thinking, calls: [begin("Book")] },
      { thinking },
      { thinking, calls: [add("Pack")] },
      { thinking, calls: [add("Half")], pause },
      { thinking, ...ASK },
      ASK,
    ]);
    const chat = stack({ model, plans }, "chat");
    const answered = chat.send("Go");
    await reached;
    chat.stop();
    await answered;
    await chat.send("Go on");
    await chat.send("Yes");
    expect(model.requests).toHaveLength(6);
  });

  test("switching chats mid-turn keeps each plan its own", async ({ stack, model, plans }) => {
    const { pause, reached, release } = gate();
    model.play([{ calls: [add("Lisbon")], pause }, { calls: [add("Oslo")] }, ASK, ASK]);
    const first = stack({ model, plans }, "first").send("Go");
    await reached;
    await stack({ model, plans }, "second").send("Go");
    expect(plans.get("first").status().activity).toBe("working");
    release();
    await first;

    expect(outline(plans.get("first"))).toEqual(["Lisbon: pending"]);
    expect(outline(plans.get("second"))).toEqual(["Oslo: pending"]);
  });

  test("R10 a plan that cannot be asked stops guarded work, and its failure is told by a code", async ({
    stack,
    model,
    plan,
  }) => {
    const ran: string[] = [];
    const tools = { deploy: () => `${ran.push("deploy")}`, search: () => `${ran.push("search")}` };
    const failure = new Error("no password for app_prod");
    const down = {
      ...plan,
      turn: (command, request) =>
        command === "apply" ? Promise.reject(failure) : plan.turn(command, request),
    };
    model.play([{ calls: [add("Book"), { name: "deploy" }, { name: "search" }] }, ASK]);
    await stack({ model, plans: { get: () => down }, ...tools }, "chat").send("Go");

    const failures = results(model.requests[1]).filter((text) => /^Not run\. .*\(unavailable\)/.test(text));
    expect([ran, failures.length]).toEqual([["search"], 2]);
    expect(JSON.stringify(model.requests)).not.toContain("app_prod");
  });
}
