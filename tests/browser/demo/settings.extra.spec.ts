import { expect, test } from "./fixtures.js";

test("settings reach every tab, key and all, and choosing the tour keeps them", async ({ demo, model }) => {
  model.play(() => ({ text: "Hello to you." }));
  const earlier = await demo.newTab();
  await demo.setPace("Fast");
  await expect(earlier.page.getByLabel("Tour pace")).toHaveValue("fast");
  await demo.useModel({ provider: "Anthropic", address: model.url, key: "right-key" });
  await expect(earlier.button("Model: test-model")).toBeVisible();
  await earlier.send("Hello");
  await expect(earlier.log).toContainText("Hello to you.");

  await earlier.openSettings();
  await earlier.page.getByRole("radio", { name: "Scripted tour" }).check();
  await earlier.button("Save").click();
  await expect(demo.button("Model: Scripted tour")).toBeVisible();

  // The key is in no storage, so this tab can only have it from the other.
  await demo.page.reload();
  await demo.openSettings();
  await demo.page.getByRole("radio", { name: "Anthropic" }).check();
  await expect(demo.page.getByLabel("Address", { exact: true })).toHaveValue(model.url);
  await demo.button("Save").click();
  await demo.send("Again");
  await expect(demo.log.getByText("Hello to you.")).toHaveCount(2);
});
