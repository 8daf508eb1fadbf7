import type { Browser, Page } from "@playwright/test";
import { DemoPage, expect, OFFSITE } from "./demo-page.js";
import { gate } from "./scripts.js";
import { test } from "./serve.js";

/** An owner with a paused plan, and a guest who follows it in another browser. */
async function share(url: string, page: Page, browser: Browser) {
  const owner = await new DemoPage(page).open(url);
  await owner.startTour(OFFSITE);
  await owner.button("Stop").click();
  const guest = await new DemoPage(await browser.newPage()).open(await owner.shareLink());
  await expect(guest.rows()).toHaveCount(4);
  return { owner, guest };
}

test("a delete made while the server is down reaches the guest, whatever chat they have open", async ({
  serve,
  page,
  browser,
}) => {
  const run = serve();
  const url = await run.url;
  const { owner, guest } = await share(url, page, browser);
  await guest.button("New chat").click();
  await expect(guest.message).toBeVisible();
  await guest.page.reload();
  await expect(guest.chats).toContainText("Shared plan");

  await run.interrupt();
  await owner.deleteChat(OFFSITE);
  await expect(page.locator(".failure")).toHaveCount(0);
  await serve({ PORT: new URL(url).port }).url;
  await expect(guest.page.getByText("deleted by its owner")).toBeVisible();
  await expect(guest.chats.getByRole("link")).toHaveText(["New chat"]);

  await guest.page.goBack();
  await expect(guest.page.getByText("That chat was deleted")).toBeVisible();
  await expect(guest.chats.getByRole("link")).toHaveText(["New chat"]);
  await guest.page.close();
});

test("a delete made while sharing is off reaches the server on a later visit", async ({
  serve,
  page,
  browser,
}) => {
  const run = serve();
  const url = await run.url;
  const PORT = new URL(url).port;
  const { owner, guest } = await share(url, page, browser);
  await run.interrupt();

  const alone = serve({ PORT, DEMO_SERVER: test.info().outputPath("missing") });
  await alone.url;
  await page.reload();
  await owner.deleteChat(OFFSITE);
  await alone.interrupt();

  // A page that stayed open could hear the news, and lose its notice to the reload.
  const link = guest.page.url();
  await guest.page.goto("about:blank");
  await serve({ PORT }).url;
  await page.reload();
  await guest.page.goto(link);
  await expect(guest.page.getByText("deleted by its owner")).toBeVisible();
  await guest.page.close();
});

test("a first visit shares though the sharing route is slow to answer", async ({ serve, page, browser }) => {
  const slow = gate();
  await page.route("**/api/sharing", (route) => slow.pause().then(() => route.continue()));
  const { guest } = await share(await serve().url, page, browser);
  slow.open();
  await guest.page.close();
});
