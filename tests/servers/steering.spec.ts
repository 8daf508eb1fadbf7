// A user in the page steers an agent on a server.

import { onEveryLink, test } from "./support/device.js";
import { expect } from "./support/fixtures.js";

const write = (...todos: unknown[]) => ({ groups: [{ title: "Ship it", todos }] });

onEveryLink(() => {
  test("a hold made offline survives the agent's regenerating, and stops the step", async ({
    chat,
    newDevice,
  }) => {
    const agent = chat.agent();
    const steps = async () => (await chat.snapshot()).groups[0].todos;
    await agent.beginTurn("ask");
    await agent.call("todo_write", write({ title: "Build", status: "in_progress" }, "Deploy", "Announce"));
    const device = await newDevice({ token: () => chat.token(["user", "steer"]) });
    await device.shows(await chat.snapshot());
    const [, first] = await steps();

    await device.goOffline();
    expect(await device.page.evaluate((id) => plan.steer.hold(id), first.id)).toMatchObject({ ok: true });
    await agent.beginTurn("ask");
    const again = [
      { title: "Build", status: "done" },
      { title: "Deploy.", status: "in_progress" },
      "Announce",
    ];
    await agent.call("todo_write", write(...again));
    const [, twin] = await steps();
    expect(twin.id).not.toBe(first.id);

    await device.goOnline();
    await device.reaches({ sync: "live", unsent: 0, refused: [], awaiting: twin.id });
    expect(await steps()).toMatchObject([
      { status: "done" },
      { id: twin.id, held: true, status: "pending" },
      {},
    ]);
    await device.shows(await chat.snapshot());
    expect((await agent.news()).hints).toContainEqual({ code: "user_changed", id: twin.id });

    const start = () => agent.call("todo_update", { id: twin.id, status: "in_progress" });
    const stopped = { error: { code: "needs_approval" } };
    expect([await start(), await agent.mayWork()]).toMatchObject([stopped, stopped]);
    await agent.call("todo_write", write(...again));
    expect((await steps())[1]).toMatchObject({ held: true, status: "pending" });

    await device.page.evaluate((id) => plan.steer.approve(id), twin.id);
    await device.settles();
    expect(await device.page.evaluate(() => plan.status())).not.toHaveProperty("awaiting");
    expect([await start(), await agent.mayWork()]).toMatchObject([{ ok: true }, { ok: true }]);
  });
});
