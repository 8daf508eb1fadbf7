// A hold that the network keeps from a real server.

import { test } from "../../servers/support/device.js";
import { expect } from "../../servers/support/fixtures.js";
import { Stage } from "./stage.js";

const WARNING = "A change has not reached the server. The agent may not have seen it yet.";

async function steeringDevice(chat, newDevice, transport) {
  await chat.write("Ship it", "Test", "Deploy");
  const device = await newDevice({ transport, token: () => chat.token(["user", "steer"]) });
  await device.page.clock.install();
  await (await device.open()).settles();
  const stage = new Stage(device.page);
  await stage.panel.evaluate((panel) => panel.setAttribute("steer", ""));
  await expect(stage.box("Deploy")).toBeVisible();
  return { device, stage, clock: device.page.clock };
}

const isHeld = async (chat) => Boolean((await chat.snapshot()).groups[0].todos[1].held);

/** Stops the page's time, so that a test says how much of it passes. */
const stopTime = async (page) => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);

/** The next request with such a frame gets no answer. `caught` resolves once it has been made. */
async function hangNext(page, type) {
  let hung = false;
  let tell: () => void;
  const caught = new Promise<void>((resolve) => {
    tell = resolve;
  });
  await page.route("**/sync", (route) => {
    if (hung || route.request().postDataJSON()?.type !== type) return route.continue();
    hung = true;
    tell();
  });
  return { caught };
}

test("a hold whose request hangs after a time offline is told of in every form, and then sent again", async ({
  chat,
  newDevice,
}) => {
  const { device, stage, clock } = await steeringDevice(chat, newDevice, "http");
  await device.goOffline();
  for (let retry = 0; retry < 5; retry++) await clock.fastForward(30_000);
  await device.goOnline();
  await device.settles();
  const { caught } = await hangNext(device.page, "push");
  await stopTime(device.page);
  await stage.choose("Deploy", "Ask me first");
  await caught;

  await clock.runFor(2900);
  await expect(stage.part("overdue")).toHaveCount(0);
  await clock.runFor(200);
  await device.reaches({ sync: "live", overdue: true });
  await expect(device.page.getByRole("status")).toHaveText(WARNING);
  await expect(stage.part("overdue")).toHaveText(WARNING);
  for (const form of ["compact", "docked"]) {
    await stage.panel.evaluate((panel, form) => panel.setAttribute(form, ""), form);
    for (const _ of ["as it comes", "the other way"]) {
      await expect(stage.part("overdue")).toBeInViewport({ ratio: 1 });
      await device.page.locator("[name=open]").click();
    }
  }
  await stage.panel.evaluate((panel) => panel.setAttribute("lang", "es"));
  await expect(stage.part("overdue")).toContainText("Puede que el agente aún no lo haya visto.");
  expect(await isHeld(chat)).toBe(false);

  await clock.runFor(7000);
  await device.reaches({ sync: "offline" });
  await clock.resume();
  await device.settles();
  await expect(stage.part("overdue")).toHaveCount(0);
  expect(await isHeld(chat)).toBe(true);
});

test("a hold does not wait out a poll that hangs", async ({ chat, newDevice }) => {
  const { device, stage, clock } = await steeringDevice(chat, newDevice, "http");
  const { caught } = await hangNext(device.page, "hello");
  await caught;
  await stopTime(device.page);
  await stage.choose("Deploy", "Ask me first");
  await device.reaches({ unsent: 1 });
  await clock.runFor(2000);
  await expect.poll(() => isHeld(chat)).toBe(true);
  await expect(stage.part("overdue")).toHaveCount(0);
});

test("a hold that a socket swallows is told of, and goes by the next socket", async ({ chat, newDevice }) => {
  const { device, stage, clock } = await steeringDevice(chat, newDevice, "socket");
  await stopTime(device.page);
  await device.page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = (frame) => {
      WebSocket.prototype.send = send;
      window.swallowed = frame;
    };
  });
  await stage.choose("Deploy", "Ask me first");
  await expect.poll(() => device.page.evaluate(() => window.swallowed)).toContain('"push"');
  await clock.runFor(3100);
  await expect(stage.part("overdue")).toHaveText(WARNING);
  await clock.runFor(7000);
  await device.reaches({ sync: "offline" });
  await clock.resume();
  await expect(stage.part("overdue")).toHaveCount(0);
  expect(await isHeld(chat)).toBe(true);
});

test("a hold made offline is told of, also after a reload, but not once sync is off", async ({
  chat,
  newDevice,
}) => {
  const { device, stage, clock } = await steeringDevice(chat, newDevice, "socket");
  await device.goOffline();
  await stage.choose("Deploy", "Ask me first");
  await device.reaches({ unsent: 1 });
  await device.open();
  await clock.runFor(3100);
  await expect(stage.part("overdue")).toHaveText(WARNING);
  await device.open(false);
  await clock.runFor(10_000);
  await expect(stage.box("Deploy")).toBeVisible();
  await expect(stage.part("overdue")).toHaveCount(0);
});
