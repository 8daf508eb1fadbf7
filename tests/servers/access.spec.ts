// What a device holds and shows when the server denies it, has deleted its plan, or lets it only look.

import { Chat, titles } from "./support/chat.js";
import { onEveryLink, onStandaloneLinks, test } from "./support/device.js";
import { expect, onEveryServer } from "./support/fixtures.js";

/** All that the device has stored, as text. */
const storedOn = ({ page }) =>
  page.evaluate(async () => {
    const settled = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const stores = ["heads", "records"];
    const transaction = (await settled(indexedDB.open("chatplan"))).transaction(stores);
    return String(await Promise.all(stores.map((name) => settled(transaction.objectStore(name).getAll()))));
  });

const listOn = ({ page }) => page.evaluate(async () => (await plans.list()).map(({ chatId }) => chatId));

onEveryLink(() => {
  test("a denied plan is not shown, listed or changed, offline either, and its changes wait", async ({
    chat,
    newDevice,
  }) => {
    await chat.write("Private", "Find a clinic");
    let token = await chat.token();
    const device = await (await newDevice({ token: () => token })).settles();
    token = await new Chat(chat.server).token();
    await device.goOffline();
    await device.type("Unsent");
    const expectNothing = async () => {
      expect([titles(await device.snapshot()), await listOn(device)]).toEqual([[], []]);
      const calls = () => [
        plan.user.add({ title: "More" }),
        plan.call("todo_list"),
        plan.export("json"),
        plan.fork("b"),
      ];
      const codes = await device.page.evaluate(
        `Promise.all((${calls})().map((call) => call.catch((e) => e.code)))`,
      );
      expect(codes).toEqual(Array(4).fill("denied"));
    };

    await device.goOnline();
    await device.reaches({ sync: "denied", roles: [], unsent: 1 });
    await expectNothing();
    await device.goOffline();
    token = await chat.token();
    await (await device.open()).reaches({ sync: "offline", roles: [] });
    await expectNothing();

    await device.goOnline();
    await device.settles();
    expect([titles(await device.snapshot()), await listOn(device)]).toEqual([
      ["Find a clinic", "Unsent"],
      [chat.id],
    ]);
  });

  test("a device is told of a deletion though the app no longer gives it a token", async ({
    chat,
    newDevice,
  }) => {
    await chat.write("Private", "Find a clinic");
    let token: string | null = await chat.token(["user"]);
    const device = await (await newDevice({ token: () => token })).settles();
    await device.goOffline();
    await chat.request("DELETE");
    token = null;
    await device.goOnline();
    await device.reaches({ sync: "deleted", roles: [] });
    await expect(device.page.getByText("This plan was deleted")).toBeVisible();
    expect(await storedOn(device)).not.toContain("clinic");

    const deleting = () =>
      device.page.evaluate(() =>
        plans.delete(plan.chatId).then(
          () => "gone",
          ({ code }) => code,
        ),
      );
    await chat.write("Another", "Step");
    expect(await deleting(), "the chat has a new plan").toBe("denied");
    await chat.request("DELETE");
    expect(await deleting()).toBe("gone");
  });

  test("a viewer follows the plan, gets nothing that was removed, and is offered no edit", async ({
    chat,
    newDevice,
  }) => {
    const [step, secret] = await chat.write("Task", "Log in with hunter2", "Mail hunter2");
    await chat.post("/user/remove", { id: secret });
    await chat.post("/steer/rename", { id: step, title: "Log in" });
    const viewer = await (await newDevice({ token: () => chat.token(["read"]) })).settles();
    await chat.post("/tools/todo_update", { id: step, status: "in_progress" });
    await viewer.shows(await chat.snapshot());
    expect(await storedOn(viewer)).toMatch(/Log in/);
    expect(await storedOn(viewer)).not.toContain("hunter2");

    const panel = viewer.page.locator("chatplan-panel");
    await expect(panel.locator("[part=sync]")).toHaveText("View only");
    await expect(panel.locator("input, textarea")).toHaveCount(0);
    await expect(panel.getByRole("button", { name: /Remove|Actions/ })).toHaveCount(0);
  });
});

onStandaloneLinks(() => {
  test("a deleted chat leaves the device though it is never opened again", async ({ chat, newDevice }) => {
    await chat.write("Private", "Find a clinic");
    const device = await (await newDevice()).settles();
    await device.page.goto("/");
    await chat.request("DELETE");
    await device.page.evaluate(async (url) => {
      const { createPlans, indexedDbStorage } = await import("/dist/chatplan.js");
      window.plans = createPlans({ storage: indexedDbStorage(), sync: { url, token: () => null } });
    }, chat.server.url);
    await expect.poll(() => listOn(device)).toEqual([]);
    expect(await storedOn(device)).not.toContain("clinic");
  });

  test("an old denial does not fail a call that the server would now allow", async ({ chat, newDevice }) => {
    let token: string | null = null;
    const device = await (await newDevice({ token: () => token })).reaches({ roles: [] });
    await device.page.clock.install();
    await (await device.open()).reaches({ roles: [] });
    await device.page.clock.pauseAt(Date.now() + 600_000);
    token = await chat.token();
    expect(await device.page.evaluate(() => plan.user.add({ title: "Item" }))).toMatchObject({ ok: true });
  });

  test("a viewer's export has nothing that was removed", async ({ chat }) => {
    const [, secret] = await chat.write("Task", "Step", "Mail hunter2");
    await chat.post("/user/remove", { id: secret });
    const exportFor = async (role) =>
      (await chat.request("GET", "/export", { token: await chat.token([role]) })).text;
    expect(await exportFor("user")).toContain("hunter2");
    expect(await exportFor("read")).not.toContain("hunter2");
  });
});

onEveryServer(() => {
  test("a probe tells a stranger nothing, whether or not the chat has or had a plan", async ({ chat }) => {
    const ask = async (body: unknown, token: string | null = null) => {
      const { status, text } = await chat.request("POST", "/probe", { token, body });
      return [status, text];
    };
    const guess = { epoch: "eguess", client: "cguess" };
    const refusal = await ask(guess);
    expect([401, 403]).toContain(refusal[0]);
    await chat.write("Task", "Step");
    expect(await ask(guess)).toEqual(refusal);
    await chat.request("DELETE");
    for (const body of [guess, {}, "{", { epoch: "e".repeat(2000) }])
      expect(await ask(body)).toEqual(refusal);

    const token = await chat.token(["read"]);
    const answers = await Promise.all(
      [guess, "{", { epoch: 7 }, " ".repeat(2000)].map((body) => ask(body, token)),
    );
    expect(answers.map(([status]) => status)).toEqual([200, 400, 400, 413]);
  });
});

test.describe(() => {
  test.use({ alone: true });

  test("the Go server's files keep none of a deleted chat's text", async ({ chat, server }) => {
    await chat.write("Private", "Find a clinic");
    expect(server.onDisk().includes("clinic")).toBe(true);
    await chat.request("DELETE");
    expect(server.onDisk().includes("clinic")).toBe(false);
  });

  test("the panel says that a deleted plan came back, if its device may not delete it again", async ({
    chat,
    server,
    newDevice,
  }) => {
    await chat.write("Task", "Step");
    const token = () => chat.token(["user"]);
    const [told, stale] = await Promise.all([1, 2].map(async () => (await newDevice({ token })).settles()));
    await stale.goOffline();
    await chat.request("DELETE");
    await told.reaches({ sync: "deleted" });
    await server.destroy();
    await server.start();
    for (const device of [stale, told]) await device.goOnline();

    const notice = told.page.locator("[part=notice]");
    await expect(notice).toHaveText("This plan was deleted. It came back because the server lost data.");
    await notice.getByRole("button", { name: "Dismiss" }).click();
    await told.reaches({ refused: [] });
  });
});
