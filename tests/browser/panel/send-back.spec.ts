import { expect, test } from "./stage.js";

const STEP = "Reproduce it in a test";
const QUESTION = "What should change?";

const stepNow = (stage) => stage.settled(() => plan.snapshot().groups[1].todos[0]);
const revision = (stage) => stage.settled(() => plan.snapshot().revision);

test.beforeEach(async ({ stage }) => {
  await stage.open({ attributes: "steer" });
  await stage.choose(STEP, "Send back");
});

test("it asks for the reason first, then makes one change and asks for the agent once", async ({
  stage,
  page,
}) => {
  const before = await revision(stage);
  await expect(stage.field(QUESTION)).toBeFocused();
  await page.keyboard.type("  \n");
  await expect(page.getByRole("alert")).toContainText("Say what should change.");
  expect([await revision(stage), await stage.events()]).toEqual([before, []]);

  await stage.field(QUESTION).fill("It passes without the fix");
  await stage.button("Send back").dblclick();
  await expect(stage.row(STEP)).toContainText("You It passes without the fix");
  await expect(stage.box(STEP)).not.toBeChecked();
  await expect(stage.button(`Actions: ${STEP}`)).toBeFocused();
  await expect(page.getByRole("status")).toHaveText(`Sent back: ${STEP}`);
  expect(await revision(stage)).toBe(before + 1);
  expect(await stage.events()).toEqual([{ reason: "sent_back", text: expect.stringContaining(STEP) }]);
});

test("only a done item offers it, and Escape leaves the item done", async ({ stage, page }) => {
  await page.keyboard.type("Never mind");
  await page.keyboard.press("Escape");
  await expect(stage.field(QUESTION)).toHaveCount(0);
  expect(await stepNow(stage)).toMatchObject({ status: "done" });
  for (const title of ["Keep the return URL", "Upgrade the auth library"]) {
    await stage.button(`Actions: ${title}`).click();
    await expect(page.getByRole("menuitem", { name: "Remove" })).toBeVisible();
    await expect(page.getByRole("menuitem", { name: "Send back" })).toHaveCount(0);
    await page.keyboard.press("Escape");
  }
});

test("a working agent hears of it in its turn, with the reason, and is not asked again", async ({
  stage,
  page,
}) => {
  await stage.activity("working");
  await page.keyboard.type("It passes ");
  for (const title of ["Keep the return URL", "Handle an expired session"])
    await stage.setStatus(title, "done");
  await page.keyboard.type("without the fix\n");
  await expect(stage.box(STEP)).not.toBeChecked();
  expect((await stage.settled(() => plan.news())).text).toMatch(/Reproduce it.*It passes without the fix/);
  await stage.activity("idle");
  expect(await stage.events()).toEqual([]);
});

test("the reason is kept after a failed save, a refusal, and the item's removal", async ({ stage, page }) => {
  await stage.storageFull(true);
  await page.keyboard.type("It passes without the fix\n");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await stage.storageFull(false);

  await stage.settled((title) => plan.user.update(idOf(title), { status: "pending" }), STEP);
  await stage.field(QUESTION).press("Enter");
  await expect(page.getByRole("alert")).toContainText("That item is no longer done.");
  await expect(stage.field(QUESTION)).toHaveValue("It passes without the fix");

  await stage.settled((title) => plan.user.remove(idOf(title)), STEP);
  await expect(stage.part("notice").getByRole("textbox")).toHaveValue("It passes without the fix");
  expect(await stage.events()).toEqual([]);
});
