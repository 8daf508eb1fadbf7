import type { Page } from "@playwright/test";
import axe, { type RunOptions } from "axe-core";

/** What axe finds within a selector, as one line for each element. */
export async function violations(page: Page, within: string, options: RunOptions = {}): Promise<string[]> {
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(
    async ({ within, options }) => {
      const found = await window.axe.run(within, { ...options, resultTypes: ["violations"] });
      return found.violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
    },
    { within, options },
  );
}
