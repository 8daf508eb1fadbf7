import { EXPORT, LOGIN, OFFSITE } from "./demo-page.js";
import { expect, test } from "./fixtures.js";

test("a double click does what one click does, and drafts outlive a reload", async ({ demo, page }) => {
  await demo.setPace("Step by step");
  await page.getByRole("button", { name: OFFSITE }).dblclick();
  await expect(demo.button("Next step")).toBeEnabled();
  await expect(page.locator(".failure")).toHaveCount(0);

  await demo.message.fill(EXPORT);
  await demo.button("Stop").dblclick({ delay: 30 });
  await demo.button("Edit message").click();
  await page.getByLabel("Edited message").fill(LOGIN);
  await page.reload();
  await expect(demo.message).toHaveValue(EXPORT);
  await expect(page.getByLabel("Edited message")).toHaveValue(LOGIN);
  await demo.button("Cancel").click();

  await demo.button("Send").dblclick({ delay: 30 });
  await demo.button("Next step").click();
  await expect(demo.rows("done")).toHaveText("Write the exporter");
  await demo.button("Stop").click();
  await demo.expectIdle();
  await page.reload();
  await expect(demo.message).toHaveValue("");
  await expect(demo.log.locator(".asked")).toHaveText([OFFSITE, EXPORT]);
});
