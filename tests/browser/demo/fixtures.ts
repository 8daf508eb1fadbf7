import { join } from "node:path";
import { test as base } from "@playwright/test";
import { createSite, listen, type Site } from "../../../web/demo/server/site.js";
import { type Model, startModel } from "../../agent/model-server.js";
import { ROOT } from "../../support/site.js";
import { DemoPage, expect } from "./demo-page.js";

export { expect };

export const DIST = join(ROOT, "web/demo/dist");

/** Serves the built demo with no sync server. Changing `root` deploys another release. */
export async function serveDemo() {
  const site: Site = { root: DIST };
  const server = createSite(site);
  const url = `http://127.0.0.1:${await listen(server, 0)}/`;
  const close = () => server.close().closeAllConnections();
  return Object.assign(site, { url, close });
}

interface Fixtures {
  site: Awaited<ReturnType<typeof serveDemo>>;
  /** The demo, open. The test fails if any tab throws. */
  demo: DemoPage;
  /** It takes the key `right-key`. */
  model: Model;
}

export const test = base.extend<Fixtures>({
  // Caching a release and drawing animations cost much of a test's time, so both are off by default.
  serviceWorkers: "block",
  reducedMotion: "reduce",
  page: ({ page }, use, info) => {
    info.slow();
    return use(page);
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serveDemo();
    await use(site);
    site.close();
  },
  demo: async ({ page, context, site }, use) => {
    const thrown: string[] = [];
    context.on("weberror", (error) => thrown.push(String(error.error())));
    await use(await new DemoPage(page).open(site.url));
    expect(thrown).toEqual([]);
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  model: async ({}, use) => {
    const model = await startModel([], { apiKey: "right-key" });
    await use(model);
    await model.close();
  },
});
