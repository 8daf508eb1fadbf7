// Making room in a plan that is full.

import { expect, numbered, test } from "./stage.js";

const finished = (count) => ({
  title: "Old work",
  todos: numbered(count, "Step").map((step) => ({ ...step, status: "done" })),
});
const OPEN = { title: "New work", todos: ["Deploy"] };
const titles = (stage) => stage.settled(() => plan.snapshot().groups.map(({ title }) => title));

test("an item that does not fit offers to clear finished tasks, and then fits", async ({ stage }) => {
  await stage.open({ groups: [finished(9999), OPEN], own: [] });
  await stage.input.fill("One more");
  await stage.input.press("Enter");
  const notice = stage.part("notice");
  await expect(notice).toContainText("The plan is full. To make room, clear finished tasks");
  await expect(notice).toContainText("10,000 items");
  await expect(stage.button("Clear finished tasks")).toHaveCount(1);
  await notice.getByRole("button", { name: "Clear finished tasks" }).click();
  await stage.button("Clear").click();
  await expect(notice).toHaveText("Finished tasks cleared");
  await stage.input.press("Enter");
  await stage.expectLane(["One more"]);
  expect(await titles(stage)).toEqual(["New work"]);
});

for (const attributes of ["", "docked"]) {
  test(`a long plan offers it unasked, and no slip clears it ${attributes}`, async ({ stage, page }) => {
    await stage.open({ groups: [finished(99), OPEN], own: [], attributes });
    if (attributes) await page.locator("[name=open]").click();
    const offer = stage.button("Clear finished tasks");
    await offer.dblclick();
    await expect(stage.part("notice")).toContainText("Move all finished tasks to “Removed items”?");
    await offer.press("Enter");
    await expect(stage.button("Dismiss")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(stage.part("notice")).toHaveCount(0);
    expect(await titles(stage)).toEqual(["Old work", "New work"]);

    await offer.click();
    await stage.button("Clear").click();
    await expect(offer).toHaveCount(0);
    await stage.part("removed").getByRole("button").click();
    await stage.button("Restore: Old work").click();
    await expect.poll(() => titles(stage)).toEqual(["Old work", "New work"]);
  });
}

test("it is not offered in a short plan, with nothing finished, or to a reader", async ({ stage }) => {
  for (const [groups, attributes] of [
    [[finished(98), OPEN], ""],
    [[{ title: "New work", todos: numbered(100, "Step") }], ""],
    [[finished(99), OPEN], "readonly"],
  ]) {
    await stage.open({ groups, own: [], attributes });
    await expect(stage.fold("New work")).toBeVisible();
    await expect(stage.button("Clear finished tasks")).toHaveCount(0);
  }
});
