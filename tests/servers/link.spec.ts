// What a page says of its link to the server, and what that link costs.

import type { Page } from "@playwright/test";
import { titles } from "./support/chat.js";
import { onStandaloneLinks, test } from "./support/device.js";
import { expect } from "./support/fixtures.js";

/** From now on, keeps what the page's sockets send. */
const recordFrames = (page: Page) =>
  page.evaluate(() => {
    const { send } = WebSocket.prototype;
    window.sentFrames = [];
    WebSocket.prototype.send = function (frame) {
      sentFrames.push(frame);
      send.call(this, frame);
    };
  });

for (const transport of ["socket", "http"] as const) {
  test.describe(`by ${transport}`, { tag: transport === "http" ? "@extra" : [] }, () => {
    test.use({ transport });

    onStandaloneLinks(() => {
      test("the chat is working while any agent is, here or on a server, and a wait outlasts it", async ({
        chat,
        newDevice,
      }) => {
        const devices = await Promise.all([1, 2].map(async () => (await newDevice()).settles()));
        const [here, there] = devices;
        const allShow = (activity) => Promise.all(devices.map((device) => device.reaches({ activity })));
        const scout = chat.agent().agent("scout");

        await here.page.evaluate(() => plan.setActivity("waiting"));
        await allShow("waiting");
        scout.setActivity("working");
        await allShow("working");
        await there.page.evaluate(() => plan.agent("tester").setActivity("working"));
        scout.setActivity("idle");
        await there.page.evaluate(() => plan.agent("tester").setActivity("idle"));
        await allShow("waiting");

        // The user answers on the other device.
        await there.page.evaluate(() => plan.setActivity("working"));
        await allShow("working");
        await there.page.evaluate(() => plan.setActivity("idle"));
        await allShow("idle");
      });
    });
  });
}

onStandaloneLinks(() => {
  test("a tab that waits says so once, and others show it for as long", async ({ newDevice }) => {
    const [asking, other] = [await newDevice(), await newDevice()];
    for (const device of [asking, other]) {
      await device.page.clock.install();
      await (await device.open()).settles();
    }
    await recordFrames(asking.page);
    await asking.page.evaluate(() => plan.setActivity("waiting"));
    await other.reaches({ activity: "waiting" });
    // Frames keep their order, so once this is acknowledged the report has been answered too.
    await asking.page.evaluate(() => plan.user.add({ title: "Item" }));
    await asking.settles();

    for (const { page } of [asking, other]) for (const _ of [1, 2, 3]) await page.clock.fastForward(11_000);
    expect(
      await asking.page.evaluate(() => sentFrames.filter((frame) => frame.includes("activity"))),
    ).toHaveLength(1);
    await other.reaches({ activity: "waiting" });
    await (await other.open()).reaches({ activity: "waiting" });
  });
});

test("over HTTP a page follows without writing, stops while hidden, and catches up when shown", async ({
  chat,
  newDevice,
}) => {
  const device = await (await newDevice({ transport: "http" })).settles();
  const { page } = device;
  const polled = () => page.waitForResponse((response) => response.request().method() === "POST");
  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await chat.write("Task", "Step");
  await device.shows(await chat.snapshot());

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => reportError(new Error("A poll with no news wrote to storage."));
  });
  await polled();
  expect((await (await polled()).body()).length).toBeLessThan(500);

  await page.clock.install();
  await (await device.open()).settles();
  await setHidden(true);
  // One more poll, after which the pace is chosen anew.
  await chat.post("/user/add", { title: "Seen" });
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await device.shows(await chat.snapshot());
  await chat.post("/user/add", { title: "Unseen" });
  await page.evaluate(() => {
    const carry = fetch;
    window.asked = 0;
    window.fetch = (...args) => ++asked && carry(...args);
  });
  await page.clock.runFor(600_000);
  expect(await page.evaluate(() => plan.brief().then(() => asked))).toBeLessThanOrEqual(1);
  await setHidden(false);
  await device.shows(await chat.snapshot());
});

test("a token of null is denied, and nothing is lost", async ({ chat, newDevice }) => {
  let token: string | null = null;
  const device = await newDevice({ token: () => token, sync: false });
  await device.page.evaluate(() => plan.user.add({ title: "Signed out" }));
  await (await device.open()).reaches({ sync: "denied", error: "denied" });
  token = await chat.token(["user"]);
  await device.goOnline();
  await device.settles();
  expect(titles(await chat.snapshot())).toEqual(["Signed out"]);
});

test("the status has the token's roles, offline too, and an import that they forbid is refused", async ({
  chat,
  newDevice,
}) => {
  const device = await newDevice({ token: () => chat.token(["user", "steer"]), sync: false });
  const importing = () => device.page.evaluate(() => plan.import("## Task\n- [ ] Step"));
  const forbidden = { ok: false, error: { code: "forbidden" } };

  // The token comes only once the import is saved, so the roles are not known before.
  await device.page.addInitScript(() => {
    const { fetchToken: fetched } = window;
    window.fetchToken = () =>
      new Promise((resolve) => plan.subscribe(() => plan.status().unsent && resolve(fetched())));
  });
  await device.open();
  expect(await importing()).toMatchObject(forbidden);
  await device.reaches({ roles: ["user", "steer"], unsent: 0 });
  expect([titles(await device.snapshot()), await chat.outline()]).toEqual([[], ""]);

  await device.open();
  expect(await importing()).toMatchObject(forbidden);
  await device.reaches({ sync: "connecting", roles: ["user", "steer"], unsent: 0 });
});

test("refused changes keep the text that lost, and can be dismissed one by one", async ({
  chat,
  newDevice,
}) => {
  const device = await (await newDevice({ token: () => chat.token(["read"]) })).settles();
  await device.page.evaluate(() =>
    Promise.all(["One", "Two"].map((title) => plan.user.add({ title, note: "Why" }))),
  );
  await device.reaches({ refused: ["One", "Two"].map((title) => ({ title, note: "Why", kept: "item" })) });
  await device.page.evaluate(() => plan.dismissRefused(plan.status().refused[0]));
  await device.reaches({ refused: [{ title: "Two" }] });
  await device.page.evaluate(() => plan.dismissRefused(new Event("click")));
  await device.reaches({ refused: [] });
});
