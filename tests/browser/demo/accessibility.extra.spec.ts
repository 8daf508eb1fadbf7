import type { Page } from "@playwright/test";
import { violations } from "../../support/axe.js";
import { LOGIN } from "./demo-page.js";
import { expect, test } from "./fixtures.js";

async function audit(page: Page, state: string) {
  expect(await violations(page, "html"), state).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), state).toBe(0);
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
] as const) {
  test.describe(`${colorScheme}, ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 720 } });

    test("axe finds nothing, and nothing overflows", async ({ demo, page, model }) => {
      await audit(page, "welcome");
      await demo.suggest(LOGIN);
      await demo.expectIdle();
      await audit(page, "review");
      await demo.button("Approve all").click();
      await demo.log.getByText("Lay out the plan").click();
      await expect(demo.button("Next step")).toBeEnabled();
      await audit(page, "working");
      const second = await demo.newTab();
      await expect(second.page.getByText("in another tab")).toBeVisible();
      await audit(second.page, "working in another tab");
      await second.page.close();
      await demo.button("Stop").click();
      await demo.ask("Hello");
      await audit(page, "not understood");

      await demo.useModel({ address: model.url });
      await expect(page.getByRole("button", { name: /^Model: / })).toBeFocused();
      await demo.send("Hello");
      await demo.button("Edit message").first().click();
      await expect(demo.button("Try again")).toBeVisible();
      await audit(page, "editing, after a failure");

      await demo.useModel({ address: "nowhere" });
      await audit(page, "settings");
      await page.keyboard.press("Escape");
      if (width === 320) await demo.button("Chats").click();
      await demo.chats.getByRole("link").hover();
      if (width === 320) await audit(page, "chats");
      await demo.chats.getByRole("button", { name: /^Delete/ }).click();
      await audit(page, "deleting");
    });
  });
}
