import { expect, numbered, Stage, test } from "./stage.js";

const SHIP = { title: "Ship it", todos: [{ title: "Test" }, { title: "Deploy" }, { title: "Announce" }] };
const DOCUMENT = { title: "Document it", todos: [{ title: "Write" }] };

const open = (stage, attributes = "") =>
  stage.open({ groups: [SHIP, DOCUMENT], own: [], attributes: `steer ${attributes}` });

const reasons = async (stage) => (await stage.events()).map(({ reason }) => reason);

const controls = (stage) =>
  stage.panel
    .locator("a, button, input")
    .evaluateAll((all) => [...new Set(all.map(({ name }) => name))].sort());

test("without the attribute, or without the role, there is no steering control", async ({ stage }) => {
  const plain = ["add", "blocked", "copy", "done", "download", "edit", "fold", "now", "remove", "with-note"];
  await stage.open();
  expect(await controls(stage)).toEqual(plain);
  await stage.input.pressSequentially("Mine\n");
  await expect(stage.box("Mine")).toBeVisible();
  expect(await stage.events()).toEqual([]);

  await stage.open({ attributes: "steer" });
  expect(await controls(stage)).toEqual(expect.arrayContaining(["answer", "go", "menu"]));
  await stage.report({ roles: ["user"] });
  expect(await controls(stage)).toEqual(plain);
});

test("the keyboard rewords, comments, inserts and moves, and a write keeps it all", async ({
  stage,
  page,
}) => {
  await open(stage);
  const { keyboard } = page;
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key);
  };
  const choose = async (...keys) => {
    await press("Enter");
    await expect(page.getByRole("menuitem").first()).toBeFocused();
    await press(...keys);
  };
  await stage.button("Actions: Deploy").focus();
  await choose("Enter");
  await keyboard.type(" to staging\n");
  await expect(stage.button("Actions: Deploy to staging")).toBeFocused();

  await choose("ArrowDown", "Enter");
  await keyboard.type("After five\n");
  await expect(stage.row("Deploy to staging")).toContainText("You After five");
  await expect(stage.button("Actions: Deploy to staging")).toBeFocused();

  await choose("ArrowDown", "ArrowDown", "Enter");
  await keyboard.type("Check the logs\n");
  await expect(stage.button("Actions: Check the logs")).toBeFocused();
  await press("Alt+ArrowDown");
  await expect(page.getByRole("status")).toHaveText("Moved to position 4 of 4");

  await choose("ArrowUp", "Escape");
  await expect(page.getByRole("menu")).toBeHidden();
  await expect(stage.button("Actions: Check the logs")).toBeFocused();
  await stage.fold("Document it").focus();
  await press("F2");
  await keyboard.type(" well\n");
  await expect(stage.button("Actions: Document it well")).toBeFocused();
  await press("Alt+ArrowUp");
  await expect(page.getByRole("status")).toHaveText("Moved to position 1 of 2");

  await stage.agent("todo_write", { groups: [SHIP, DOCUMENT] });
  await expect(stage.part("group-title")).toContainText(["Document it well", "Ship it"]);
  await expect(stage.part("title")).toHaveText([
    "Write",
    "Test",
    "Deploy to staging",
    "Announce",
    "Check the logs",
  ]);
  expect(await stage.events()).toEqual([]);
});

test("the mouse drags a step and a task", async ({ stage, page }) => {
  await open(stage);
  const carry = async (row, onto) => {
    await row.hover();
    await row.getByTitle("Drag to reorder").first().hover();
    await page.mouse.down();
    await page.mouse.move(99, (await onto.boundingBox()).y + 9, { steps: 3 });
    await page.mouse.up();
  };
  await carry(stage.row("Announce"), stage.row("Test"));
  await expect(stage.part("title")).toHaveText(["Announce", "Test", "Deploy", "Write"]);
  await carry(stage.part("group").last(), stage.part("group").first());
  await expect(stage.part("title")).toHaveText(["Write", "Announce", "Test", "Deploy"]);
});

test("the menu offers what the row allows, and closes when its row goes", async ({ stage, page }) => {
  await stage.open({ attributes: "steer" });
  const offers = {
    "Reproduce it in a test": ["Send back", "Add a step below", "Remove"],
    "Upgrade the auth library": ["Move down", "Remove"],
    "Tell support": ["Edit", "Ask me first", "Move up", "Remove"],
    "Handle an expired session": [
      "Reword",
      "Comment",
      "Add a step below",
      "Ask me first",
      "Move up",
      "Remove",
    ],
  };
  for (const [title, choices] of Object.entries(offers)) {
    await stage.button(`Actions: ${title}`).click();
    await expect(page.getByRole("menuitem")).toHaveText(choices);
    await expect(stage.button(`Actions: ${title}`)).toHaveAttribute("aria-expanded", "true");
    await stage.button(`Actions: ${title}`).click();
    await expect(page.getByRole("menu")).toBeHidden();
  }
  await stage.button("Actions: Handle an expired session").click();
  await page.mouse.click(900, 9);
  await expect(stage.button("Actions: Handle an expired session")).toHaveAttribute("aria-expanded", "false");
  await stage.button("Actions: Handle an expired session").click();
  await stage.agent("todo_remove", { id: "Handle an expired session" });
  await expect(page.getByRole("menu")).toBeHidden();
  await expect(stage.panel.locator(":focus")).toHaveCount(1);
});

for (const attributes of ["", "compact"]) {
  test(`a hold stops the agent, and Approve lets it go on: ${attributes || "full"}`, async ({
    stage,
    page,
  }) => {
    await open(stage);
    await stage.choose("Announce", "Ask me first");
    await stage.choose("Announce", "Don’t ask first");
    await stage.choose("Deploy", "Ask me first");
    await expect(stage.part("hold")).toHaveCount(1);
    if (attributes) await stage.panel.evaluate((panel) => panel.setAttribute("compact", ""));
    await stage.setStatus("Test", "done");
    await expect(stage.part("header")).toContainText("Needs approval Deploy");
    await expect(page.getByRole("status")).toHaveText("Needs approval: Deploy");
    await expect(stage.setStatus("Deploy", "in_progress")).rejects.toThrow();

    await stage.button("Approve").dblclick();
    await expect(stage.part("header")).toContainText("Up next Deploy");
    await stage.setStatus("Deploy", "in_progress");
    expect(await stage.events()).toEqual([
      { reason: "approved", text: "I approve “Deploy”. Go ahead with it." },
    ]);
  });
}

test("a plan under review says that nothing has started, and is approved by task or whole", async ({
  stage,
  page,
}) => {
  await stage.open({ groups: [], own: [], attributes: "steer" });
  await page.evaluate(() => plan.beginTurn("turn", { review: true }));
  await stage.agent("todo_write", { groups: [SHIP, DOCUMENT] });
  await expect(stage.part("header")).toContainText("Ready for review Nothing has started");
  await stage.button("Approve: Document it").click();
  await expect(stage.part("header")).toContainText("Up next Write");
  await stage.choose("Document it", "Ask me first");
  await stage.button("Approve all").click();
  await expect(stage.part("header")).toContainText("Up next Test");
  expect((await stage.events()).map(({ text }) => text)).toEqual([
    "I approve “Document it”. Go ahead with it.",
    "I approve the plan. Go ahead.",
  ]);
});

test("an answer, Continue and a new item ask for the agent, unless it is working, and a paste does not", async ({
  stage,
  context,
}) => {
  await stage.open({ attributes: "steer" });
  const other = await context.newPage();
  const second = new Stage(other);
  await second.open({ groups: [], own: [], stored: true, attributes: "steer" });

  await stage.field("Answer: Deploy to staging").pressSequentially("It is in the vault\n");
  await expect(stage.row("Deploy to staging")).toContainText(/staging API key.*You It is in the vault/s);
  await expect(stage.part("blocked")).toHaveCount(0);
  await expect(stage.part("notice")).toHaveCount(0);
  await stage.button("Continue").click();
  await stage.paste("- One\n- Two\n- [x] Three");
  await expect(stage.box("Two")).toBeVisible();
  await expect(stage.button("Continue")).toBeVisible();
  await stage.input.pressSequentially("Five\n");
  await expect(stage.box("Five")).toBeVisible();
  await expect.poll(() => reasons(stage)).toEqual(["answered", "continue", "added"]);
  expect((await stage.events())[2].text).toBe("I added “Five” to the plan. Please do it.");

  await stage.activity("working");
  await expect(stage.button("Continue")).toHaveCount(0);
  await stage.input.pressSequentially("Four\n");
  await expect(second.box("Four")).toBeVisible();
  expect(await reasons(stage)).toHaveLength(3);
  expect(await second.events()).toEqual([]);
});

test("the event waits for the server to have the edit, and never goes to another chat", async ({
  stage,
  page,
}) => {
  await page.clock.install();
  await stage.open({ attributes: "steer" });
  await page.clock.pauseAt(Date.now() + 600_000);
  await stage.report({ sync: "live", unsent: 1 });
  await stage.button("Continue").click();
  expect(await reasons(stage)).toEqual([]);
  await stage.report({ sync: "live", unsent: 0 });
  await stage.setStatus("Tell support", "done");
  expect(await reasons(stage)).toEqual(["continue"]);

  await stage.report({ sync: "live", unsent: 1 });
  await stage.button("Continue").click();
  await page.evaluate(() => Object.assign(panel, { plan: plans.get("other") }).updateComplete);
  await page.clock.runFor(5000);
  expect(await reasons(stage)).toEqual(["continue"]);
});

test("a rewording that is refused is not lost", async ({ stage, page }) => {
  await open(stage);
  await stage.choose("Ship it", "Reword");
  await stage.field("Title").fill("document it");
  await stage.button("Save").click();
  await expect(page.getByRole("alert")).toHaveText("Another task has that title.");
  await expect(stage.field("Title")).toHaveValue("document it");
});

test("each working agent has its line, and its name on its step", async ({ stage, page }) => {
  await stage.open({ groups: [{ title: "Task", todos: numbered(3, "Step") }], own: [] });
  await page.evaluate(async () => {
    await plan.agent("<b>Ana</b>").call("todo_update", { id: idOf("Step 0"), status: "in_progress" });
    await plan.agent("Bo").call("todo_update", { id: idOf("Step 2"), status: "in_progress" });
    plan.agent("Bo").setActivity("working");
  });
  await expect(stage.part("agent")).toHaveText(["<b>Ana</b>", "Bo"]);
  await expect(stage.button("<b>Ana</b> Step 0")).toBeVisible();
  await stage.button("Bo Step 2").click();
  await expect(stage.box("Step 2")).toBeFocused();
  await stage.panel.evaluate((panel) => panel.setAttribute("compact", ""));
  await expect(stage.part("header").getByRole("button")).toHaveAccessibleName(/Step 0 and 1 more agent/);
});

test("only web addresses are anchors, and the app hears of every link first", async ({
  stage,
  page,
  site,
}) => {
  const url = `${site.url}/?page`;
  await stage.open({ groups: [], own: [{ title: "Read", note: `See ${url}, not javascript:alert(1)` }] });
  const id = await page.evaluate(async (url) => {
    const to = idOf("Read");
    await plan.attach({ title: "Report", url }, { to });
    await plan.attach({ title: "Script", url: "javascript:throw 1" }, { to });
    await plan.attach({ title: "main.go" }, { to });
    return to;
  }, url);
  await expect(page.getByRole("link")).toHaveText([url, "Report"]);
  await expect(stage.panel.locator("[href]")).toHaveCount(2);

  await stage.button("Script").click();
  await stage.button("main.go").click();
  await page.evaluate(() =>
    addEventListener("chatplan-link", (event) => event.preventDefault(), { once: true }),
  );
  await page.getByRole("link", { name: url }).click();
  const [opened] = await Promise.all([page.context().waitForEvent("page"), page.getByText("Report").click()]);
  expect(await opened.evaluate(() => opener)).toBeNull();
  expect(page.context().pages()).toHaveLength(2);
  expect(await stage.events()).toEqual([
    { id, title: "Script", url: "javascript:throw 1" },
    { id, title: "main.go" },
    { id, title: url, url },
    { id, title: "Report", url },
  ]);
});
