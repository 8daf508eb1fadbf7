import { once } from "node:events";
import { get } from "node:http";
import { DemoPage, expect } from "./demo-page.js";
import { test } from "./serve.js";

test("two browsers share one plan through the link, also across a restart", async ({
  serve,
  page,
  browser,
}) => {
  const run = serve();
  const url = await run.url;
  const owner = await new DemoPage(page).open(url);
  await owner.startTour();
  const link = await owner.shareLink();

  const guest = await new DemoPage(await browser.newPage({ serviceWorkers: "allow" })).open(link);
  await expect(guest.rows("current")).toHaveText("Reproduce the bug");
  await expect(guest.panel).toContainText("Working");
  await guest.remove("Announce it on the blog");
  await guest.act("Find the cause", "Reword", "Find the true cause");
  await expect(owner.row("Find the true cause")).toBeVisible();
  await expect(owner.rows()).toHaveCount(5);
  await page.reload();
  for (const tab of [owner, guest]) await expect(tab.panel).toContainText("Paused");
  await guest.button("Continue").click();
  await expect(guest.page.getByText("The agent runs in the browser that shared")).toBeVisible();
  await owner.setPace("Fast");
  await owner.button("Continue").click();
  await expect(guest.chats).toContainText("1 skipped");

  // Node waits for its child, so a clean exit means that the Go server has stopped too.
  await guest.untilCached();
  expect(await run.interrupt()).toEqual([0, null]);
  await guest.page.reload();
  await guest.addItem("Update the changelog");
  await expect(guest.panel).toContainText("Offline");
  await expect(guest.page.locator(".failure")).toHaveCount(0);

  await serve({ PORT: new URL(url).port }).url;
  for (const tab of [guest, owner]) await tab.page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(owner.rows("pending")).toHaveText("Update the changelog");
  await expect(guest.message).toHaveCount(0);
  await guest.page.close();
});

test("tokens go only to the demo's own page, and a taken port is explained", async ({ serve }) => {
  const url = new URL(await serve().url);
  const ask = (origin?: string, method = "POST") =>
    fetch(`${url}api/token?chat=c`, { method, headers: origin ? { origin } : {} });
  const token = await (await ask(url.origin)).text();
  const read = (chat: string) =>
    fetch(`${url}v1/chats/${chat}`, { headers: { authorization: `Bearer ${token}` } });
  expect((await read("c")).status).toBe(200);
  expect((await read("another")).status).toBe(403);
  const guestToken = await (
    await fetch(`${url}api/token?chat=c&as=guest`, { method: "POST", headers: { origin: url.origin } })
  ).text();
  const erase = { method: "DELETE", headers: { authorization: `Bearer ${guestToken}` } };
  expect((await fetch(`${url}v1/chats/c`, erase)).status).toBe(403);

  for (const refused of [ask(), ask("https://example.test"), ask(url.origin, "GET")]) {
    expect((await refused).status).toBe(403);
  }
  const [misnamed] = await once(get(url, { headers: { host: "example.test" } }), "response");
  expect(misnamed.resume().statusCode).toBe(403);

  const second = serve({ PORT: url.port });
  expect(await second.ended).toEqual([1, null]);
  expect(second.errors.join("\n")).toContain(`Port ${url.port} is taken`);
});

test("without the Go server the demo works in one browser, and says how to share", async ({
  serve,
  page,
}) => {
  const run = serve({ DEMO_SERVER: test.info().outputPath("missing") });
  const demo = await new DemoPage(page).open(await run.url);
  await demo.startTour();
  expect(run.errors.join("\n")).toContain("The sync server did not start");
  await expect(demo.panel).not.toContainText("Offline");
  await demo.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("make run");
});
