import { violations } from "../../support/axe.js";
import { LONG, openChat, PARENTS } from "./chat.js";
import { expect, type Stage, test } from "./stage.js";

test.use({ viewport: { width: 900, height: 800 } });

const ONE_STEP = { groups: [{ title: "Task", todos: [{ title: "Step" }] }], own: [] };
const LONG_PLAN = { groups: LONG, own: [] };

const toggle = (stage: Stage) => stage.part("header").getByRole("heading").getByRole("button");
const chatField = (stage: Stage) => stage.field("Message");
const expectOpen = (stage: Stage, open: boolean) =>
  expect(toggle(stage)).toHaveAttribute("aria-expanded", String(open));
const scrollTop = (stage: Stage) => stage.part("list").evaluate((list) => list.scrollTop);

/** How many rows can be seen whole. */
const rowsInView = (stage: Stage) =>
  stage.part("list").evaluate((list) => {
    const { top, bottom } = list.getBoundingClientRect();
    const boxes = [...list.querySelectorAll(".row")].map((row) => row.getBoundingClientRect());
    return boxes.filter((box) => box.top >= top && box.bottom <= bottom).length;
  });

/** A change that the panel puts off for one task has been drawn after this. */
const nextTask = ({ page }: Stage) => page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));

for (const parent of Object.keys(PARENTS)) {
  test(`in ${parent} it fills the width, bounds its height and keeps a gap`, async ({ stage, page }) => {
    const groups = [{ ...LONG[0], todos: [{ title: "A long title ".repeat(20).trim() }, ...LONG[0].todos] }];
    await openChat(stage, { groups, own: [], parent });
    for (const [width, height, most] of [
      [900, 1000, 320],
      [320, 600, 240],
    ]) {
      await page.setViewportSize({ width, height });
      const [box, composer] = [
        await stage.part("panel").boundingBox(),
        await page.locator("#composer").boundingBox(),
      ];
      expect([box.x, box.width]).toEqual([composer.x, composer.width]);
      expect(composer.y - box.y).toBeCloseTo(most, 0);
      expect(composer.y - box.y - box.height).toBeCloseTo(8, 0);
      await expect(page.locator("#composer")).toBeInViewport({ ratio: 1 });
      await expect(stage.button("Continue")).toBeInViewport({ ratio: 1 });
    }
  });
}

test("320 px show eight rows, and no text field", async ({ stage }) => {
  await openChat(stage, LONG_PLAN);
  expect(await rowsInView(stage)).toBeGreaterThanOrEqual(8);
  await expect(stage.panel.getByRole("textbox")).toHaveCount(0);
});

test("it takes no room while the plan is empty, loading, denied or unset", async ({ stage, page }) => {
  const room = async () =>
    (await page.locator("form").boundingBox()).height -
    (await page.locator("#composer").boundingBox()).height;
  await openChat(stage, { groups: [], own: [] });
  expect(await room()).toBe(0);
  await stage.report({ loaded: false });
  expect(await room()).toBe(0);

  await openChat(stage);
  expect(await room()).toBeGreaterThan(0);
  await stage.report({ sync: "denied", roles: [] });
  expect(await room()).toBe(0);
  await page.evaluate(() => Object.assign(panel, { plan: null }).updateComplete);
  expect(await room()).toBe(0);
});

test("it opens for new work, tells a screen reader, and folds when all is done", async ({ stage, page }) => {
  await openChat(stage, { groups: [], own: [] });
  await chatField(stage).focus();
  await stage.agent("todo_write", { groups: ONE_STEP.groups });
  await expectOpen(stage, true);
  await expect(page.getByRole("status")).toHaveText("New plan with 1 step");
  await stage.setStatus("Step", "done");
  await expectOpen(stage, false);
  await expect(toggle(stage)).toContainText("All done");
  await page.evaluate(() => plan.user.add({ title: "More" }));
  await expect(stage.box("More")).toBeVisible();
  await expect(chatField(stage)).toBeFocused();
});

test("a plan at rest arrives folded, and opens when it changes or the agent works", async ({ stage }) => {
  for (const stir of [() => stage.setStatus("Step", "in_progress"), () => stage.activity("working")]) {
    await openChat(stage, { ...ONE_STEP, atRest: true });
    await stage.activity("waiting");
    await expectOpen(stage, false);
    await stir();
    await expectOpen(stage, true);
  }
});

test("the user's choice holds, and the header is the same line open or folded", async ({ stage, page }) => {
  await openChat(stage, ONE_STEP);
  const look = async () => [
    await stage.part("header").innerText(),
    (await stage.part("header").boundingBox()).height,
  ];
  const open = await look();
  expect(open[0]).toMatch(/Up next\s+Step\s+0\/1\s+Continue/);
  await toggle(stage).click();
  expect(await look()).toEqual(open);
  await stage.setStatus("Step", "in_progress");
  await expectOpen(stage, false);
  await stage.button("Continue").click();
  await expect.poll(() => stage.events()).toMatchObject([{ reason: "continue" }]);

  await toggle(stage).press("Enter");
  await chatField(stage).click();
  await stage.setStatus("Step", "done");
  await expectOpen(stage, true);
  expect(await page.evaluate(() => submits)).toBe(0);
});

const USES = {
  "the pointer": (stage: Stage) => stage.part("list").hover(),
  "the focus": (stage: Stage) => stage.fold("Task").focus(),
  "a menu": (stage: Stage) => stage.button("Actions: Task").press("Enter"),
};

for (const [name, use] of Object.entries(USES)) {
  test(`it does not fold under ${name}, and does once that has left`, async ({ stage }) => {
    await openChat(stage, ONE_STEP);
    await use(stage);
    await stage.setStatus("Step", "done");
    await expectOpen(stage, true);
    await chatField(stage).click({ position: { x: 5, y: 5 } });
    await expectOpen(stage, false);
    await expect(chatField(stage)).toBeFocused();
  });
}

test("it does not fold over an editor that the user has left", async ({ stage }) => {
  await openChat(stage, ONE_STEP);
  await stage.choose("Step", "Add a step below");
  await stage.field("New step").fill("Half a thought");
  await stage.fold("Task").click();
  await stage.fold("Task").press("Enter");
  await chatField(stage).click();
  await stage.setStatus("Step", "done");
  await expect(stage.field("New step")).toHaveValue("Half a thought");
});

test("on a very short window it starts folded, and has room for an editor and for Undo", async ({
  stage,
  page,
}) => {
  await page.setViewportSize({ width: 600, height: 320 });
  await openChat(stage);
  await expectOpen(stage, false);
  await toggle(stage).click();
  await stage.choose("Handle an expired session", "Comment");
  await expect(stage.button("Save")).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await stage.choose("Handle an expired session", "Remove");
  await expect(stage.button("Undo")).toBeInViewport({ ratio: 1 });
  expect((await stage.part("list").boundingBox()).height).toBeGreaterThan(90);
  await expect(page.locator("#composer")).toBeInViewport({ ratio: 1 });
});

test("the step in progress stays in view, also after Continue was pressed", async ({ stage }) => {
  await openChat(stage, LONG_PLAN);
  await stage.button("Continue").click();
  await stage.activity("working");
  for (const step of ["Step 7", "Step 20", "Step 55", "Step 2"]) {
    await stage.setStatus(step, "in_progress");
    await expect(stage.row(step)).toBeInViewport({ ratio: 0.98 });
    await stage.setStatus(step, "done");
  }
});

test("the list stays where the user scrolled it, until they come back or a turn begins", async ({
  stage,
}) => {
  const scrollTo = (top) => stage.part("list").evaluate((list, top) => list.scrollTo(0, top), top);
  await openChat(stage, LONG_PLAN);
  await stage.activity("working");
  await scrollTo(400);
  await stage.setStatus("Step 1", "in_progress");
  expect(await scrollTop(stage)).toBeGreaterThanOrEqual(400);

  await scrollTo(0);
  await stage.setStatus("Step 30", "in_progress");
  await expect(stage.row("Step 30")).toBeInViewport();

  await stage.activity("idle");
  await expect(async () => {
    await scrollTo(0);
    await expect(stage.row("Step 0")).toBeInViewport({ timeout: 500 });
  }).toPass();
  await stage.activity("working");
  await expect(stage.row("Step 30")).toBeInViewport();
});

test("the list holds still under the pointer, and catches up when it leaves", async ({ stage }) => {
  await openChat(stage, LONG_PLAN);
  await stage.row("Step 2").hover();
  await stage.setStatus("Step 30", "in_progress");
  expect(await scrollTop(stage)).toBe(0);
  await chatField(stage).hover();
  await expect(stage.row("Step 30")).toBeInViewport();
});

test("the field comes on request, keeps typed text, and goes when left empty", async ({ stage, page }) => {
  await openChat(stage, ONE_STEP);
  await stage.button("Add a task").click();
  await expect(stage.input).toBeFocused();
  await stage.button("Add a note").click();
  await stage.field("Note").fill("By Friday");
  await stage.input.fill("Tell support");
  await chatField(stage).click();
  await nextTask(stage);
  await toggle(stage).click();
  await expect(stage.input).toBeHidden();
  await toggle(stage).press("Enter");
  await expect(stage.input).toHaveValue("Tell support");

  await stage.input.press("Enter");
  await expect(stage.row("Tell support")).toContainText("By Friday");
  await page.keyboard.type("Tell sales");
  await stage.button("Add").click();
  await stage.expectLane(["Tell support", "Tell sales"]);
  await expect(stage.input).toBeFocused();
  await chatField(stage).click();
  await expect(stage.input).toBeHidden();
  expect(await page.evaluate(() => submits)).toBe(0);
});

test("the keyboard reaches the field, leaves it, and folds the list", async ({ stage, page }) => {
  await openChat(stage, ONE_STEP);
  await stage.box("Step").press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(stage.input).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(stage.button("Add a task")).toBeFocused();
  await page.keyboard.press("Escape");
  await expectOpen(stage, false);
  await expect(toggle(stage)).toBeFocused();
});

test("no row moves when the field comes or goes", async ({ stage }) => {
  for (const plan of [
    ONE_STEP,
    { groups: [{ title: "Task", todos: LONG[0].todos.slice(0, 20) }], own: [] },
  ]) {
    await openChat(stage, plan);
    const place = async () => Math.round((await stage.part("item").last().boundingBox()).y);
    await stage.part("add").scrollIntoViewIfNeeded();
    const before = await place();
    await stage.part("add").click();
    await expect(stage.input).toBeFocused();
    expect(await place()).toBe(before);
    await chatField(stage).focus();
    await expect(stage.input).toBeHidden();
    expect(await place()).toBe(before);
  }
});

test("text that could not be saved comes back to the field, also from a folded panel", async ({ stage }) => {
  await openChat(stage, ONE_STEP);
  await stage.storageFull(true);
  await stage.part("add").click();
  await stage.paste("Call the bank\nRenew the certificate");
  await expect(stage.button("Discard")).toBeVisible();
  await toggle(stage).click();
  await stage.button("Call the bank").click();
  await expect(stage.input).toHaveValue("Call the bank");
  await expect(stage.input).toBeFocused();
  await expect(stage.input).toBeInViewport({ ratio: 1 });
});

test("a blocked item is answered in its row, and the app's form is not sent", async ({ stage, page }) => {
  await openChat(stage);
  await stage.field("Answer: Deploy to staging").fill("It is in the vault");
  await page.keyboard.press("Enter");
  await expect.poll(() => stage.events()).toMatchObject([{ reason: "answered" }]);
  expect(await page.evaluate(() => submits)).toBe(0);
});

test("a menu lies over the composer, and Undo and the sync line show open or folded", async ({
  stage,
  page,
}) => {
  await openChat(stage);
  await stage.report({ sync: "offline" });
  await toggle(stage).click();
  await chatField(stage).evaluate((field) => field.setAttribute("rows", "8"));
  await stage.button("Actions: Handle an expired session").click();
  const remove = page.getByRole("menuitem", { name: "Remove" });
  const { y, height } = await remove.boundingBox();
  expect(y + height / 2).toBeGreaterThan((await page.locator("#composer").boundingBox()).y);
  await remove.click();
  for (const open of [true, false]) {
    await expectOpen(stage, open);
    await expect(stage.button("Undo")).toBeInViewport({ ratio: 1 });
    await expect(stage.part("sync")).toBeInViewport({ ratio: 1 });
    await toggle(stage).press("Enter");
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 800 }, hasTouch: true });

  test("right to left and in Spanish, the header is one line, and six rows show", async ({ stage, page }) => {
    await openChat(stage, { ...LONG_PLAN, attributes: 'steer dir="rtl" lang="es"' });
    await page.evaluate(() => plan.steer.hold(idOf("Step 0")));
    await expect(stage.part("header").getByRole("button", { name: "Aprobar" })).toBeInViewport({ ratio: 1 });
    expect((await stage.part("header").boundingBox()).height).toBeLessThan(50);
    expect(await rowsInView(stage)).toBeGreaterThanOrEqual(6);
    expect(await violations(page, "chatplan-panel")).toEqual([]);
  });
});
