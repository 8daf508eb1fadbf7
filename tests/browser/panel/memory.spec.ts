import { expect, numbered, test } from "./stage.js";

/** Puts a new element in the panel's place, as a framework does when the layout changes. */
const replace = (page, attributes = "") =>
  page.evaluate((attributes) => {
    panel.outerHTML = `<chatplan-panel ${attributes}></chatplan-panel>`;
    window.panel = Object.assign(document.querySelector("chatplan-panel"), { plan: plans.get("chat") });
  }, attributes);

test("typed text stays with its own chat when plans are swapped", async ({ stage, page }) => {
  await stage.open();
  await stage.input.fill("For the first chat");
  await page.evaluate(() => Object.assign(panel, { plan: plans.get("other") }).updateComplete);
  await expect(stage.part("empty")).toBeVisible();
  await expect(stage.input).toHaveValue("");
  await expect(stage.input).toBeFocused();
  await page.evaluate(() => Object.assign(panel, { plan }).updateComplete);
  await expect(stage.input).toHaveValue("For the first chat");
});

test("a draft, an editor and the offer to undo outlive the element, and the app's hold on the plan", async ({
  stage,
  page,
}) => {
  await stage.open();
  await stage.input.fill("Half typ");
  await stage.button("Remove: Update the changelog").click();
  await stage.button("Edit: Tell support").click();
  await stage.field("Title").fill("Tell sales");
  await replace(page);
  await stage.button("Undo").click();
  await expect(stage.box("Update the changelog")).toBeFocused();

  await page.evaluate(async () => {
    window.plan = undefined;
    window.idOf = undefined;
    for (let n = 0; n < 20; n++) await Object.assign(panel, { plan: plans.get(`other ${n}`) }).updateComplete;
  });
  await page.requestGC();
  await replace(page);
  await expect(stage.input).toHaveValue("Half typ");
  await expect(stage.field("Title")).toHaveValue("Tell sales");
});

test("two panels on one plan show the same typed text", async ({ stage, page }) => {
  await stage.open();
  await page.evaluate(() => panel.after(Object.assign(document.createElement("chatplan-panel"), { plan })));
  await stage.input.first().fill("In both");
  await stage.button("Edit: Tell support").first().click();
  await stage.field("Title").first().fill("Tell sales");
  await expect(stage.input.last()).toHaveValue("In both");
  await expect(stage.field("Title").last()).toHaveValue("Tell sales");
});

test("after plans.clear() in another tab, nothing of the last user's is left", async ({
  stage,
  page,
  context,
}) => {
  await stage.open();
  await page.evaluate(() => Object.assign(panel, { plan: plans.get("empty") }).updateComplete);
  await stage.input.fill("Secret in a chat that is not shown");
  await page.evaluate(() => Object.assign(panel, { plan }).updateComplete);
  await stage.input.fill("Secret draft");
  await stage.button("Remove: Update the changelog").click();
  await stage.button("Edit: Tell support").click();
  await stage.field("Title").fill("Secret edit");
  await expect(stage.button("Undo")).toBeVisible();

  const other = await context.newPage();
  await other.goto("/");
  await other.evaluate(async () => (await import("/dist/chatplan.js")).createPlans().clear());
  await expect(stage.part("empty")).toBeVisible();
  await expect(stage.input).toHaveValue("");
  await expect(stage.part("notice")).toHaveCount(0);
  await page.evaluate(() => Object.assign(panel, { plan: plans.get("empty") }).updateComplete);
  await expect(stage.input).toHaveValue("");
});

test("a compact panel opens at the current step, leads to a blocked one, and remembers its place", async ({
  stage,
  page,
}) => {
  const todos = numbered(300, "Step").map((step) => ({ ...step, note: "With a note" }));
  await stage.open({ groups: [{ title: "Task", todos }], own: [], attributes: "compact" });
  await stage.setStatus("Step 250", "in_progress");
  await stage.setStatus("Step 120", "blocked", "No access");
  const toggle = () => stage.part("header").getByRole("button").click();
  await toggle();
  await expect(stage.row("Step 250")).toBeInViewport({ ratio: 1 });
  await stage.button("1 blocked").click();
  await expect(stage.row("Step 120")).toBeInViewport({ ratio: 0.9 });

  await toggle();
  await toggle();
  await expect(stage.row("Step 120")).toBeInViewport({ ratio: 0.9 });
  await replace(page, "compact");
  await expect(stage.row("Step 120")).toBeInViewport({ ratio: 0.9 });
  await stage.button("Paused Step 250").click();
  await expect(stage.row("Step 250")).toBeInViewport();

  await toggle();
  await stage.setStatus("Step 10", "in_progress");
  await toggle();
  await expect(stage.row("Step 10")).toBeInViewport({ ratio: 1 });
});
