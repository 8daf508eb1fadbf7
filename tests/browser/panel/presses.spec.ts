// A press that was not meant for the control that gets it. The clock stands still, so keys are one run until it moves.

import { expect, numbered, test } from "./stage.js";

const SHIP = { title: "Ship it", todos: [{ title: "Deploy" }, { title: "Announce" }] };
const DOCUMENT = { title: "Document it", todos: [{ title: "Write" }] };

async function open(stage, options) {
  await stage.page.clock.install();
  await stage.open({ groups: [SHIP, DOCUMENT], own: [], attributes: "steer", ...options });
  await stage.page.clock.pauseAt(Date.now() + 600_000);
}

const pause = (page) => page.clock.runFor(1000);
const texts = async (stage) => (await stage.events()).map(({ text }) => text);

for (const key of ["Enter", "Space"]) {
  test(`${key} twice on Approve all leaves the hold that takes its place`, async ({ stage, page }) => {
    await open(stage);
    await page.evaluate(async () => {
      for (const title of ["Ship it", "Document it", "Deploy"]) await plan.steer.hold(idOf(title));
    });
    await stage.button("Approve all").press(key);
    await expect(stage.button("Approve")).toBeFocused();
    await page.keyboard.press(key);
    expect(await texts(stage)).toEqual(["I approve the plan. Go ahead."]);
    await expect(stage.part("hold")).toHaveCount(1);

    await pause(page);
    await page.keyboard.press(key);
    await expect(stage.part("hold")).toHaveCount(0);
  });
}

test("a key that is held down approves one hold, however long", async ({ stage, page }) => {
  await open(stage);
  await page.evaluate(async () => {
    for (const title of ["Ship it", "Document it", "Deploy"]) await plan.steer.hold(idOf(title));
  });
  await stage.button("Approve all").focus();
  await page.keyboard.down("Enter");
  await expect(stage.button("Approve")).toBeFocused();
  await pause(page);
  await page.keyboard.down("Enter");
  expect(await texts(stage)).toHaveLength(1);
});

test("Enter twice on Continue asks once", async ({ stage, page }) => {
  await open(stage);
  await stage.button("Continue").press("Enter");
  await page.keyboard.press("Enter");
  expect(await texts(stage)).toEqual(["Please continue with the plan."]);
});

test("a key does not approve what has just taken another hold's place", async ({ stage, page }) => {
  await open(stage);
  await page.evaluate(async () => {
    for (const title of ["Deploy", "Announce"]) await plan.steer.hold(idOf(title));
  });
  await stage.button("Approve").focus();
  await page.evaluate(() => plan.user.remove(idOf("Deploy")));
  await expect(stage.part("header")).toContainText("Needs approval Announce");
  await page.keyboard.press("Enter");
  expect(await texts(stage)).toEqual([]);
});

test("three Backspaces remove one row, and Space twice on Undo ticks nothing", async ({ stage, page }) => {
  await open(stage, { groups: [], own: numbered(3, "Item") });
  await stage.box("Item 0").press("Backspace");
  await expect(stage.box("Item 1")).toBeFocused();
  for (const key of ["Backspace", "Backspace"]) await page.keyboard.press(key);
  await stage.button("Undo").press("Space");
  await expect(stage.box("Item 0")).toBeFocused();
  await page.keyboard.press("Space");
  expect(await stage.lane()).toMatchObject(
    numbered(3, "Item").map((item) => ({ ...item, status: "pending" })),
  );
});

test("a key does not reach the row that follows one which the agent drops", async ({ stage, page }) => {
  await open(stage);
  await stage.box("Deploy").focus();
  await stage.agent("todo_remove", { id: "Deploy" });
  await expect(stage.box("Announce")).toBeFocused();
  for (const key of ["Space", "Delete"]) await page.keyboard.press(key);
  expect(await stage.settled(() => plan.snapshot().groups[0].todos)).toMatchObject([
    { title: "Announce", status: "pending" },
  ]);
});

test("words that are typed at a checkbox neither tick nor remove", async ({ stage, page }) => {
  await open(stage, { groups: [], own: numbered(1, "Item") });
  await stage.box("Item 0").focus();
  await page.keyboard.type("yes pleasr");
  await page.keyboard.press("Backspace");
  expect(await stage.lane()).toMatchObject([{ status: "pending" }]);
  await pause(page);
  await page.keyboard.press("Space");
  expect(await stage.lane()).toMatchObject([{ status: "done" }]);
});
