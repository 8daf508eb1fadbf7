// What this release's clients do without, and what they refuse, on a server of release 1.

import { onBothServers } from "../../servers/support/fixtures.js";
import { expect, serverRuns, test } from "./fixtures.js";
import { RELEASE_1 } from "./release.js";

onBothServers(() => {
  test.beforeEach(({ server }) => serverRuns(server, RELEASE_1));

  test("a remote agent hears its news with the next call, and cannot review unheld", async ({ chat }) => {
    const agent = chat.agent();
    await chat.write("Task", "Step");
    const { item } = await chat.post("/user/add", { title: "Mine" });
    expect([await agent.news(), await agent.mayWork()]).toMatchObject(Array(2).fill({ ok: true, text: "" }));
    expect((await agent.call("todo_list")).hints).toContainEqual({ code: "user_added", id: item.id });
    expect(await agent.brief({ turn: true })).toEqual(await agent.brief());

    for (const call of [
      () => agent.beginTurn("turn", { review: true }),
      () => agent.attach({ title: "Log" }),
      () => agent.agent("scout").call("todo_list"),
      () => agent.agent("scout").mayWork(),
    ]) {
      await expect(call()).rejects.toMatchObject({
        code: "outdated",
        message: expect.stringMatching(/Update/),
      });
    }
  });

  test("a page has no HTTP transport, learns of roles by refusal, and renews its wait", async ({
    chat,
    newDevice,
  }) => {
    await (await newDevice({ transport: "http" })).reaches({ sync: "outdated", error: "outdated" });

    const user = await (await newDevice({ token: () => chat.token(["user"]) })).settles();
    expect(await user.page.evaluate(() => plan.import("## Task\n- [ ] Step"))).toMatchObject({
      error: { code: "forbidden" },
    });
    expect(await chat.outline()).toBe("");

    const asking = await newDevice();
    await asking.page.clock.install();
    await (await asking.open()).settles();
    const watcher = await chat.socket();
    let reports = 0;
    watcher.wire.on("message", (frame) => {
      if (String(frame).includes('"waiting"')) reports++;
    });
    await asking.page.evaluate(() => plan.setActivity("waiting"));
    await user.reaches({ activity: "waiting" });
    await asking.page.clock.fastForward(10_000);
    await expect.poll(() => reports).toBeGreaterThan(1);
  });
});
