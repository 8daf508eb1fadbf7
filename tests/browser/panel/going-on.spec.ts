// The user always has a way on, and no edit starts work out of its turn.

import { expect, test } from "./stage.js";

const SHIP = { title: "Ship it", todos: [{ title: "Test" }, { title: "Deploy" }, { title: "Announce" }] };
const DOCUMENT = { title: "Document it", todos: [{ title: "Write" }] };

const open = (stage, attributes = "") =>
  stage.open({ groups: [SHIP, DOCUMENT], own: [], attributes: `steer ${attributes}` });

test("a hold is approved on its row while another step is in progress", async ({ stage }) => {
  await open(stage);
  await stage.setStatus("Test", "in_progress");
  for (const title of ["Deploy", "Announce", "Write"]) await stage.choose(title, "Ask me first");
  await stage.activity("working");
  await stage.button("Approve: Announce").click();
  await expect(stage.part("hold")).toHaveCount(2);
  expect(await stage.events()).toEqual([]);

  await stage.activity("waiting");
  await stage.row("Deploy").getByRole("button", { name: "Approve: Deploy" }).click();
  await stage.choose("Write", "Approve");
  await expect(stage.part("hold")).toHaveCount(0);
  expect(await stage.events()).toEqual([
    { reason: "approved", text: "I approve “Deploy”, for when you reach it. Please continue with the plan." },
    { reason: "approved", text: "I approve “Write”. Go ahead with it." },
  ]);
});

for (const attributes of ["", "compact", "docked"]) {
  test(`Needs your answer names its subject and offers a way on: ${attributes || "full"}`, async ({
    stage,
    page,
  }) => {
    await open(stage, attributes);
    const header = stage.part("header");
    await stage.activity("waiting");
    await expect(header).toContainText("Needs your answer Test");
    await expect(page.getByRole("status")).toHaveText("Needs your answer: Test");
    await stage.button("Continue").click();
    expect(await stage.events()).toMatchObject([{ reason: "continue" }]);

    await stage.setStatus("Deploy", "in_progress");
    await stage.activity("waiting");
    await expect(header).toContainText("Needs your answer Deploy");
    await expect(stage.button("Continue")).toBeVisible();

    await stage.setStatus("Deploy", "blocked", "Which region?");
    await stage.activity("waiting");
    await expect(header).toContainText("Needs your answer Deploy");
    await stage.button("Answer").click();
    await expect(stage.field("Answer: Deploy")).toBeFocused();
  });
}

test("a step that is inserted in a stopped plan waits for Continue, and for its turn", async ({
  stage,
  page,
}) => {
  await open(stage);
  await stage.setStatus("Test", "in_progress");
  await stage.choose("Deploy", "Add a step below");
  await page.keyboard.type("Check the logs\n");
  await expect(stage.box("Check the logs")).toBeVisible();
  await expect(stage.part("header")).toContainText("Paused Test");
  await expect(stage.button("Continue")).toBeVisible();
  expect(await stage.events()).toEqual([]);

  expect((await stage.settled(() => plan.news())).text).toContain('to "Ship it". It now follows "Deploy".');
  await stage.setStatus("Test", "done");
  await expect(stage.part("header")).toContainText("Up next Deploy");
});

test("a step that is all there is to do asks for the agent, and a list does not", async ({ stage, page }) => {
  await stage.open({ groups: [DOCUMENT], own: [], attributes: "steer" });
  await stage.box("Write").check();
  await stage.choose("Write", "Add a step below");
  await stage.paste("- Proofread\n- Print", stage.field("New step"));
  await page.keyboard.press("Enter");
  for (const title of ["Proofread", "Print"]) await stage.box(title).check();
  await stage.paste("- [x] Buy paper\n- [ ] Buy ink");
  await expect(stage.part("header")).toContainText("Up next Buy ink");
  expect(await stage.events()).toEqual([]);

  await stage.box("Buy ink").check();
  await stage.choose("Print", "Add a step below");
  await page.keyboard.type("Bind\n");
  await expect
    .poll(() => stage.events())
    .toEqual([{ reason: "added", text: "I added “Bind” to the plan. Please do it." }]);
});

test("another agent's list in JSON is pasted as items, on one line or on many, and starts no agent", async ({
  stage,
  page,
}) => {
  await stage.open({ groups: [], own: [], attributes: "steer" });
  const list = (...titles) => titles.map((content) => ({ content, status: "pending" }));
  await stage.paste(JSON.stringify({ todos: list("Weigh", "Mix") }, null, 2));
  await stage.paste(JSON.stringify(list("Bake", "Cool")));
  await page.keyboard.press("Enter");
  await expect(stage.part("title")).toHaveText(["Weigh", "Mix", "Bake", "Cool"]);
  await expect(stage.button("Continue")).toBeVisible();
  expect(await stage.events()).toEqual([]);
});
