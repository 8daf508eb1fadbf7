import { launch, type Page } from "puppeteer-core";
import { findChromium } from "../../support/chromium.js";
import { serveSite } from "../../support/site.js";
import { buildSite, SITE } from "./site.js";

const HEADERS = {
  // Isolation makes the clock step by 5 µs instead of 100.
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
  "cache-control": "max-age=3600",
};

/** A tab that has loaded one of the scripts in page/. */
export interface Tab {
  readonly page: Page;
  /** Calls a function that the script exports. */
  call<T>(name: string, ...args: unknown[]): Promise<T>;
  /** Reloads the page, and loads the script again. */
  reload(): Promise<void>;
}

/**
 * Runs `work` with a new profile on disk, since a private window keeps IndexedDB in memory. The driver is
 * Puppeteer because it can leave the network unwatched, which would slow every fetch and socket frame.
 */
export async function withBrowser(work: (open: (script: string) => Promise<Tab>) => Promise<void>) {
  buildSite();
  const site = await serveSite({ folders: { "/": SITE }, headers: HEADERS });
  const browser = await launch({
    executablePath: findChromium(),
    args: ["--no-sandbox"],
    networkEnabled: false,
    protocolTimeout: 600_000,
  });
  try {
    await work(async (script) => {
      const page = await browser.newPage();
      await page.goto(site.url);
      if (!(await page.evaluate("crossOriginIsolated"))) throw new Error("The page's clock is coarse.");
      const load = async () =>
        void (await page.evaluate(
          `import("/${script}.js").then((script) => { globalThis.script = script; })`,
        ));
      await load();
      const call = <T>(name: string, ...args: unknown[]) =>
        page.evaluate(`script.${name}(...${JSON.stringify(args)})`) as Promise<T>;
      return { page, call, reload: () => page.reload().then(load) };
    });
  } finally {
    await browser.close();
    await site.close();
  }
}
