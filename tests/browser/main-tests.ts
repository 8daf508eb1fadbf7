// The main browser tests again, for a browser that Playwright does not drive.

import { test } from "@playwright/test";
import { drivePage } from "../engine/conformance/page.js";
import { loadScenarios, runScenario } from "../engine/conformance/scenario.js";
import type { Site } from "../support/site.js";
import { type HandledTab, panelCases } from "./panel/cases.js";
import { indexedDbCases } from "./storage/cases.js";
import { serveTabs } from "./storage/tabs.js";

export interface OtherBrowser {
  open(url: string): Promise<HandledTab>;
  close(): Promise<void>;
}

export function runMainTests(launch: () => Promise<OtherBrowser>): void {
  let browser: OtherBrowser;
  let tabs: HandledTab[] = [];
  /** A site's port is its origin. They all stay open, so that no test gets another's database. */
  const sites: Site[] = [];

  test.beforeAll(async () => {
    browser = await launch();
  });

  test.beforeEach(async () => {
    sites.push(await serveTabs());
  });

  test.afterEach(async () => {
    for (const tab of tabs) await tab.close();
    tabs = [];
  });

  test.afterAll(() => Promise.all([browser?.close(), ...sites.map(({ close }) => close())]));

  async function open(query = "") {
    const tab = await browser.open(`${sites.at(-1).url}/tab?${query}`);
    tabs.push(tab);
    return tab;
  }

  for (const [name, run] of Object.entries({ ...indexedDbCases, ...panelCases })) test(name, () => run(open));

  test("every scenario passes", async () => {
    test.slow();
    const driverOf = await drivePage(await open());
    for (const [index, scenario] of loadScenarios().entries()) {
      await runScenario(scenario, driverOf(`chat ${index}`));
    }
  });
}
