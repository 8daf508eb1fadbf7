import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { buildRelease } from "../../../web/demo/release.js";
import { ROOT } from "../../support/site.js";
import type { DemoPage } from "./demo-page.js";
import { DIST, expect, test } from "./fixtures.js";

test.use({ serviceWorkers: "allow" });

test("after one visit the demo starts, edits and runs its tour with the network off", async ({
  demo,
  context,
  site,
}) => {
  await demo.untilCached();
  const browserCache = await context.newCDPSession(demo.page);
  await browserCache.send("Network.clearBrowserCache");
  await demo.page.close();
  site.close();
  await context.setOffline(true);

  const later = await demo.newTab(`${site.url}?from=bookmark`);
  await later.startTour();
  await later.addItem("Update the changelog");
  await later.remove("Announce it on the blog");
  await later.finishTour();
  await expect(later.chats).toContainText("1 skipped");
  await expect(later.page.locator(".failure")).toHaveCount(0);
});

test.describe("an update", { tag: "@extra" }, () => {
  let next: string;

  // The next release differs in its engine: the same module with an empty custom section named "x".
  test.beforeAll(async () => {
    next = test.info().outputPath("release");
    const engine = `${next}.wasm`;
    const section = Buffer.from([0, 2, 1, "x".charCodeAt(0)]);
    await writeFile(engine, [await readFile(join(ROOT, "web/dist/plan.wasm")), section]);
    await buildRelease(next, engine);
  });

  const engineIn = async (release: string) =>
    `assets/${(await readdir(join(release, "assets"))).find((name) => name.endsWith(".wasm"))}`;

  const enginesLoaded = (page: Page) =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => new URL(name).pathname.slice(1))
        .filter((path) => path.endsWith(".wasm")),
    );

  async function expectEngine(tab: DemoPage, release: string, item: string) {
    await tab.addItem(item);
    expect(await enginesLoaded(tab.page)).toEqual([await engineIn(release)]);
  }

  test("waits for an old tab that has yet to load its engine, then replaces both files", async ({
    demo,
    site,
  }) => {
    expect(await engineIn(next)).not.toBe(await engineIn(DIST));
    await demo.setPace("Fast");
    await demo.untilCached();
    site.root = next;
    const second = await demo.newTab();
    await second.button("Update").click();
    await expect(second.page.getByText("Close the demo's other tabs")).toBeVisible();

    expect(await enginesLoaded(demo.page)).toEqual([]);
    await expectEngine(demo, DIST, "Before the update");
    await demo.expectIdle();
    await demo.page.close();

    await Promise.all([second.page.waitForEvent("load"), second.button("Update").click()]);
    await expectEngine(second, next, "After the update");
    await expect(second.chats).toContainText("2 skipped");
    const cached = await second.page.evaluate(async () => {
      const requests = await (await caches.open((await caches.keys())[0])).keys();
      return requests.filter(({ url }) => url.includes(".wasm")).length;
    });
    expect(cached).toBe(1);
  });

  test("that is only half deployed is not installed", async ({ demo, page, site }) => {
    await demo.untilCached();
    site.root = test.info().outputPath("half");
    await cp(next, site.root, { recursive: true });
    await cp(join(DIST, await engineIn(DIST)), join(site.root, await engineIn(next)));
    const state = await page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      const found = new Promise<ServiceWorker>((resolve) => {
        registration.onupdatefound = () => resolve(registration.installing);
      });
      registration.update();
      const worker = await found;
      await new Promise((resolve) => worker.addEventListener("statechange", resolve));
      return worker.state;
    });
    expect(state).toBe("redundant");
    await page.reload();
    await expectEngine(demo, DIST, "Still the old release");
  });
});
