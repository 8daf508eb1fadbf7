import { expect, numbered, test } from "./stage.js";

test("the mouse drags an item, and Escape gives the drag up", async ({ stage, page }) => {
  await stage.open({ groups: [], own: numbered(3, "Item") });
  const carry = async (title, onto) => {
    await stage.row(title).getByTitle("Drag to reorder").hover();
    await page.mouse.down();
    const { x, y } = await stage.row(onto).boundingBox();
    await page.mouse.move(x + 99, y + 15, { steps: 3 });
  };
  await carry("Item 2", "Item 0");
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await carry("Item 0", "Item 1");
  await page.mouse.up();
  await stage.expectLane(["Item 1", "Item 0", "Item 2"]);
});

test("a drag to the list's edge scrolls it, across chunks", async ({ stage, page }) => {
  const own = numbered(45, "Item");
  await stage.open({ groups: [], own, style: "width: 380px; height: 600px" });
  await stage.row("Item 0").getByTitle("Drag to reorder").hover();
  await page.mouse.down();
  await page.mouse.move(200, 710, { steps: 3 });
  const unseen = () =>
    stage.part("list").evaluate((list) => list.scrollHeight - list.clientHeight - list.scrollTop);
  await expect.poll(unseen).toBeLessThan(1);
  await page.mouse.up();
  await stage.expectLane([...own.slice(1), own[0]].map(({ title }) => title));
  await expect(stage.row("Item 44")).toHaveCSS("translate", "none");
});

test("a triple click, or a key held down, removes one row", async ({ stage, page }) => {
  await stage.open({ groups: [], own: numbered(4, "Item") });
  await stage.button("Remove: Item 0").click();
  await stage.expectLane(["Item 1", "Item 2", "Item 3"]);
  await stage.clickAgain(2);
  await stage.clickAgain(3);

  await stage.button("Remove: Item 2").focus();
  await page.keyboard.down("Enter");
  await expect(stage.button("Remove: Item 3")).toBeFocused();
  await page.keyboard.down("Enter");
  await stage.input.fill("After");
  await stage.input.press("Enter");
  await stage.expectLane(["Item 1", "Item 3", "After"]);
});

test("an item dragged to the top is in view where it was dropped", async ({ stage, page }) => {
  await stage.open({ groups: [], own: numbered(20, "Item"), style: "width: 380px; height: 420px" });
  await stage.part("list").evaluate((list) => list.scrollTo(0, 30));
  await stage.row("Item 5").getByTitle("Drag to reorder").hover();
  await page.mouse.down();
  await page.mouse.move(200, (await stage.row("Item 0").boundingBox()).y + 8, { steps: 3 });
  await page.mouse.up();
  await expect(stage.part("title").first()).toHaveText("Item 5");
  await expect(stage.row("Item 5")).toHaveCSS("translate", "none");
  await expect(stage.row("Item 5")).toBeInViewport({ ratio: 1 });
});

test("a second click on Restore or Save presses nothing else", async ({ stage, page }) => {
  await stage.open({ groups: [], own: numbered(8, "Item") });
  await stage.button("Edit: Item 0").click();
  await stage.field("Title").fill("First");
  await stage.button("Save").click();
  await expect(stage.box("First")).toBeVisible();
  // To the end of whichever row now lies where Save was.
  await stage.button("Remove: Item 2").hover();
  await stage.clickAgain(2);

  for (const title of ["Item 6", "Item 7"])
    await page.evaluate((title) => plan.user.remove(idOf(title)), title);
  await page.getByRole("button", { name: "Removed items" }).click();
  await stage.button("Restore: Item 7").click();
  await expect(stage.box("Item 7")).toBeVisible();
  await stage.button("Restore: Item 6").hover();
  await stage.clickAgain(2);
  await stage.input.pressSequentially("After\n");
  await stage.expectLane(["First", "Item 1", "Item 2", "Item 3", "Item 4", "Item 5", "Item 7", "After"]);
});

test("a panel that is only looked at loads no engine, and one that is reached for does", async ({
  stage,
  page,
}) => {
  await stage.open();
  const loads = () =>
    page.evaluate(
      () => performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".wasm")).length,
    );
  for (const reach of [() => stage.input.focus(), () => stage.row("Tell support").hover()]) {
    await stage.open({ groups: [], own: [], stored: true });
    await stage.row("Tell support").screenshot();
    expect(await loads()).toBe(0);
    await reach();
    await expect.poll(loads).toBe(1);
  }
});
