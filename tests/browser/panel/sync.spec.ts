// What the panel makes of a real server's answers.

import { test } from "../../servers/support/device.js";
import { expect } from "../../servers/support/fixtures.js";
import { Stage } from "./stage.js";

const EVERY_ROLE = ["agent", "user", "steer"];

const steer = ({ page }) =>
  page.locator("chatplan-panel").evaluate((panel) => panel.setAttribute("steer", ""));

test("words that lost a merge, or whose item was removed, are put back with their note", async ({
  chat,
  newDevice,
}) => {
  const device = await newDevice();
  const stage = new Stage(device.page);
  for (const title of ["Call", "Pack"]) await device.type(title);
  await device.settles();
  const [call, pack] = (await chat.snapshot()).todos.map(({ id }) => id);
  const other = await (await newDevice()).settles();
  await other.goOffline();
  await other.page.evaluate((id) => plan.user.update(id, { title: "Call Bo", note: "At home" }), call);
  await other.page.evaluate((id) => plan.user.remove(id), pack);

  await device.page.evaluate((id) => plan.user.update(id, { title: "Call Ana", note: "At work" }), call);
  await device.settles();
  await device.goOffline();
  await device.page.evaluate((id) => plan.user.update(id, { title: "Pack light", note: "One bag" }), pack);
  await other.goOnline();
  await other.settles();
  await device.goOnline();
  await device.settles();

  await expect(stage.part("notice")).toContainText(/Call Ana At work An edit from another device/);
  await stage.button("Put back: Call Ana").click();
  await expect(stage.part("notice")).toContainText(/1 change could not be synced.*Pack light One bag/s);
  await stage.button("Put back: Pack light").click();
  await expect(stage.part("notice")).toHaveCount(0);
  await device.settles();
  expect((await chat.snapshot()).todos).toMatchObject([
    { id: call, title: "Call Ana", note: "At work" },
    { id: pack, title: "Pack light", note: "One bag" },
  ]);
});

test("import and steering are offered only to a token that may", async ({ chat, newDevice }) => {
  const [limited, full] = [
    await newDevice({ token: () => chat.token(["user"]) }),
    await newDevice({ token: () => chat.token(EVERY_ROLE) }),
  ];
  for (const device of [limited, full]) await steer(await device.settles());
  const [user, owner] = [new Stage(limited.page), new Stage(full.page)];
  await expect(owner.button("Import a file")).toBeVisible();
  await expect(user.part("empty")).toBeVisible();
  await expect(user.button("Import a file")).toHaveCount(0);

  await chat.write("Ship it", "Deploy");
  await expect(user.button("Remove: Deploy")).toBeAttached();
  await expect(user.button("Actions: Deploy")).toHaveCount(0);
  await owner.choose("Deploy", "Ask me first");
  await expect(user.part("header")).toContainText("Needs approval Deploy");
  await expect(user.button("Approve")).toHaveCount(0);

  // What the server's agent finds, if the app sends its message the moment that it is asked to.
  await full.page.exposeFunction("mayWork", async () => (await chat.agent().mayWork()).ok);
  await full.page.evaluate(() => {
    window.found = new Promise((resolve) => addEventListener("chatplan-continue", () => resolve(mayWork())));
  });
  await owner.button("Approve").click();
  expect(await full.page.evaluate(() => found)).toBe(true);
});

test.describe("an edit that calls for work", () => {
  async function steeringDevice(chat, newDevice) {
    const device = await newDevice({ token: () => chat.token(EVERY_ROLE) });
    await steer(await device.settles());
    await device.page.evaluate(() => {
      window.asked = [];
      addEventListener("chatplan-continue", ({ detail }) => asked.push(detail));
    });
    return { device, asked: () => device.page.evaluate(() => asked) };
  }

  test("made offline asks for the agent once, when it arrives", async ({ chat, newDevice }) => {
    const { device, asked } = await steeringDevice(chat, newDevice);
    await device.goOffline();
    for (const title of ["Call", "Pack", "Rest"]) await device.type(title);
    await device.page.evaluate(() => plan.user.remove(plan.snapshot().todos[2].id));
    expect(await asked()).toEqual([]);

    await device.goOnline();
    await expect
      .poll(asked)
      .toEqual([{ reason: "added", text: "I added 2 tasks to the plan. Please do them." }]);
  });

  test("is sent back offline, and asks for the agent once", async ({ chat, newDevice }) => {
    await chat.write("Ship it", "Test", "Deploy");
    const { device, asked } = await steeringDevice(chat, newDevice);
    const stage = new Stage(device.page);
    await stage.box("Test").check();
    await device.settles();
    await device.goOffline();
    await stage.choose("Test", "Send back");
    await device.page.keyboard.type("Also on a phone\n");
    await expect(stage.box("Test")).not.toBeChecked();
    expect(await asked()).toEqual([]);

    await device.goOnline();
    await device.settles();
    await expect.poll(asked).toEqual([{ reason: "sent_back", text: expect.stringContaining("Test") }]);
    expect((await chat.snapshot()).groups[0].todos[0]).toMatchObject({ userNote: "Also on a phone" });
  });

  test("asks for nothing if it is an approval that the plan has outgrown", async ({ chat, newDevice }) => {
    await chat.post("/begin-review", { key: "first" });
    await chat.write("Tidy up", "List old tables");
    const { device, asked } = await steeringDevice(chat, newDevice);
    const stage = new Stage(device.page);
    await device.goOffline();
    await stage.button("Approve").click();
    await chat.write("Tidy up", "List old tables", "Drop every table");

    await device.goOnline();
    await expect(stage.part("notice")).toContainText("Tidy up The plan changed before your edit arrived");
    await device.settles();
    expect(await asked()).toEqual([]);
    await stage.button("Approve").click();
    await expect.poll(asked).toMatchObject([{ reason: "approved" }]);
  });

  test("is left to a turn that it reaches in time, and not lost on one that has ended", async ({
    chat,
    newDevice,
  }) => {
    const { device, asked } = await steeringDevice(chat, newDevice);
    const { turn } = await chat.post("/turn/begin", { key: "ask" });
    await device.reaches({ activity: "working" });
    await device.type("Call");
    await device.settles();
    const reply = await chat.post("/turn/end", { turn, said: "Anything else?" });
    expect([reply.notes[0].text, await asked()]).toEqual([expect.stringContaining("Call"), []]);

    await device.goOffline();
    await device.type("Pack");
    expect(await chat.post("/turn/end", { turn })).toMatchObject({ activity: "idle" });
    await device.goOnline();
    await expect.poll(asked).toEqual([{ reason: "added", text: expect.stringContaining("Pack") }]);
  });

  test("does not wait for the server if the agent is in the page", async ({ chat, newDevice }) => {
    const { device, asked } = await steeringDevice(chat, newDevice);
    await device.page.evaluate(() => plan.beginTurn("ask"));
    await device.goOffline();
    await device.type("Call");
    await expect.poll(asked).toMatchObject([{ reason: "added" }]);
  });
});
