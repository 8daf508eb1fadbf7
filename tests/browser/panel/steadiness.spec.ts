import { expect, numbered, test } from "./stage.js";

const FIXED = "width: 380px; height: 420px";

/** Makes a call, and gives the titles of the rows in which anything changed, came or went. */
async function rowsTouchedBy(stage, tool, args) {
  await stage.page.evaluate(() => {
    window.touched = new Set();
    const note = ({ target, addedNodes, removedNodes }) => {
      const around = (target.closest ? target : target.parentElement)?.closest(".item");
      const moved = [...addedNodes, ...removedNodes].filter((node) => node instanceof Element);
      const within = moved.flatMap((node) =>
        node.matches(".item") ? node : [...node.querySelectorAll(".item")],
      );
      for (const row of [around, ...within]) if (row) touched.add(row.querySelector(".title").textContent);
    };
    window.observer?.disconnect();
    window.observer = new MutationObserver((records) => records.forEach(note));
    observer.observe(panel.shadowRoot, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
  });
  await stage.agent(tool, args);
  return stage.page.evaluate(() => [...touched]);
}

const steps = numbered(2000, "Step");
const SHAPES = {
  "one list": [{ title: "Task", todos: steps }],
  "200 groups": numbered(200, "Task").map(({ title }, i) => ({
    title,
    todos: steps.slice(i * 10, i * 10 + 10),
  })),
};

for (const [shape, groups] of Object.entries(SHAPES)) {
  test(`one change redraws one row of 2,000, in ${shape}`, async ({ stage, page }) => {
    test.slow();
    await stage.open({ groups, own: [], style: FIXED });
    expect(await rowsTouchedBy(stage, "todo_update", { id: "Step 1500", status: "in_progress" })).toEqual([
      "Step 1500",
    ]);
    expect(await rowsTouchedBy(stage, "todo_add", { title: "New", after: "Step 3" })).toEqual(["New"]);
    expect(await rowsTouchedBy(stage, "todo_remove", { id: "Step 40" })).toEqual(["Step 40"]);

    await page.locator("[name=now]").click();
    await expect(stage.part("current").locator("input")).toBeFocused();
    await expect(stage.part("current")).toBeInViewport();
    await page.locator("[name=add]").pressSequentially("Last\n");
    await expect(stage.part("lane").locator("[part~=item]")).toBeInViewport();
  });
}

for (const anchoring of [true, false]) {
  test(`what the user is reading stays put, ${anchoring ? "with" : "without"} the browser's help`, async ({
    stage,
    page,
  }) => {
    const groups = numbered(4, "Task").map(({ title }) => ({ title, todos: numbered(6, `${title} step`) }));
    await stage.open({ groups, style: FIXED });
    if (!anchoring) await page.addStyleTag({ content: "::part(list) { overflow-anchor: none }" });
    const row = stage.row("Task 2 step 3");
    await row.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const place = async () => {
      await page.evaluate(() => new Promise(requestAnimationFrame));
      return (await row.boundingBox()).y;
    };
    const before = await place();
    await stage.agent("todo_add", { title: "Found on the way", after: "Task 1 step 0", note: "With a note" });
    await stage.setStatus("Task 1 step 0", "blocked", "No access");
    for (const { title } of groups[0].todos) await stage.setStatus(title, "done");
    await expect(stage.fold("Task 0")).toHaveAttribute("aria-expanded", "false");
    expect(Math.abs((await place()) - before)).toBeLessThan(3);
  });
}

test("half-typed text, its selection and focus survive the agent's changes", async ({ stage, page }) => {
  await stage.open();
  await stage.input.fill("Half typ");
  await stage.button("Edit: Tell support").click();
  const title = page.getByRole("textbox", { name: "Title" });
  await title.fill("Tell sales");
  await title.evaluate((input) => input.setSelectionRange(2, 4));
  await stage.setStatus("Tell support", "in_progress", "On it");
  await stage.agent("todo_write", { groups: [{ title: "Another plan", todos: numbered(3, "Step") }] });
  await page.evaluate(() => plan.user.move(idOf("Tell support"), { before: idOf("Update the changelog") }));
  await expect(title).toBeFocused();
  await page.keyboard.type("xt");
  await expect(title).toHaveValue("Text sales");
  await expect(stage.input).toHaveValue("Half typ");

  await page.evaluate(() => plan.user.remove(idOf("Tell support")));
  await expect(title).toBeFocused();
  await expect(title).toHaveValue("Text sales");
});

test("an editor saves only what was changed in it", async ({ stage, page }) => {
  await stage.open();
  await stage.button("Edit: Tell support").click();
  await page.getByRole("textbox", { name: "Title" }).fill("Tell sales");
  await page.evaluate(() => plan.user.update(idOf("Tell support"), { note: "From another tab" }));
  await page.keyboard.press("Enter");
  await expect(stage.row("Tell sales")).toContainText("From another tab");
});

test("focus stays through a reorder, keeps its group open, and moves on when its row goes", async ({
  stage,
}) => {
  const todos = numbered(3, "Step");
  await stage.open({ groups: [{ title: "Task", todos }], own: [] });
  await stage.box("Step 0").focus();
  await stage.agent("todo_write", { groups: [{ title: "Task", todos: [todos[1], todos[2], todos[0]] }] });
  await expect(stage.box("Step 0")).toBeFocused();
  await stage.agent("todo_remove", { id: "Step 0" });
  await expect(stage.box("Step 2")).toBeFocused();
  await stage.setStatus("Step 1", "done");
  await stage.setStatus("Step 2", "done");
  await expect(stage.box("Step 2")).toBeFocused();
});
