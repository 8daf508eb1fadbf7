// Every scenario, through the built package.

import type { Page } from "@playwright/test";
import { createPlans, memoryStorage } from "../../../web/dist/chatplan.js";
import { expect, test } from "../../support/fixtures.js";
import { callPlan } from "./dispatch.js";
import { drivePage } from "./page.js";
import { type Driver, loadScenarios, runScenario, sampled } from "./scenario.js";

const scenarios = loadScenarios();

test.describe("Node, in memory", () => {
  const plans = createPlans({ storage: memoryStorage() });
  for (const [index, scenario] of scenarios.entries()) {
    test(scenario.name, sampled(index), async () => {
      const plan = plans.get(`chat ${index}`);
      await runScenario(scenario, {
        run: (call) => callPlan(plan, call),
        snapshot: async () => plan.snapshot(),
      });
      const { groups, todos } = JSON.parse(await plan.export("json"));
      expect(plan.snapshot(), "the page's snapshot is the engine's").toMatchObject({ groups, todos });
    });
  }
});

test.describe("Chromium, on IndexedDB", () => {
  let page: Page;
  let driverOf: (chatId: string) => Driver;
  test.beforeAll(async ({ browser, site }) => {
    page = await browser.newPage();
    await page.goto(site.url);
    driverOf = await drivePage(page);
  });
  test.afterAll(() => page.close());

  for (const [index, scenario] of scenarios.entries()) {
    test(scenario.name, () => runScenario(scenario, driverOf(`chat ${index}`)));
  }
});
