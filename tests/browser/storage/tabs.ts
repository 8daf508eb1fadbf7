import { join } from "node:path";
import { test as base, type Page } from "@playwright/test";
import { ROOT, type SiteOptions, serveSite } from "../../support/site.js";

export { expect } from "@playwright/test";

/** What Playwright's pages and Puppeteer's have in common. */
export type Tab = Pick<Page, "evaluate" | "reload" | "close">;

/** Opens another tab of one origin. Its globals are in page/tab.js. */
export type OpenTab = (query?: string) => Promise<Tab>;

/** A test that runs in Chromium and in Firefox. */
export type Case = (open: OpenTab) => Promise<void>;

export const serveTabs = (options: SiteOptions = {}) =>
  serveSite({
    folders: { "/page/": join(ROOT, "tests/browser/storage/page") },
    pages: {
      "/tab":
        '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/page/tab.js"></script>',
    },
    ...options,
  });

/** A test fails if one of its tabs had an uncaught error or an unhandled rejection. */
export const test = base.extend<{ origin: string; open: (query?: string) => Promise<Page> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  origin: async ({}, use) => {
    const site = await serveTabs();
    await use(site.url);
    await site.close();
  },
  open: async ({ context, origin }, use) => {
    const errors: string[] = [];
    context.on("weberror", (error) => errors.push(String(error.error())));
    await use(async (query = "") => {
      const page = await context.newPage();
      await page.goto(`${origin}/tab?${query}`);
      return page;
    });
    base.expect(errors).toEqual([]);
  },
});
