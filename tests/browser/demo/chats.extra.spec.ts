import { OFFSITE } from "./demo-page.js";
import { expect, test } from "./fixtures.js";

test("Back after deleting a chat does not bring it back as a shared one", async ({ demo, page }) => {
  await demo.startTour(OFFSITE);
  await demo.button("New chat").click();
  await expect(demo.chats.getByRole("link")).toHaveCount(2);
  await demo.deleteChat(OFFSITE);
  await page.goBack();
  await expect(page.getByText("That chat was deleted")).toBeVisible();
  await expect(demo.chats.getByRole("link")).toHaveText(["New chat"]);
});
