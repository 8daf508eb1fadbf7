// An editor stays until the user leaves it, and no key that was meant as text ticks or removes.

import { expect, numbered, test } from "./stage.js";

const SHIP = { title: "Ship it", todos: [{ title: "Test" }, { title: "Deploy" }] };
const DOCUMENT = { title: "Document it", todos: [{ title: "Write" }] };

const open = (stage, groups = [SHIP, DOCUMENT]) => stage.open({ groups, own: [], attributes: "steer" });
const revision = (stage) => stage.settled(() => plan.snapshot().revision);
const firstStep = (stage) => stage.settled(() => plan.snapshot().groups[0].todos[0]);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function openAnswer(stage) {
  await stage.setStatus("Test", "blocked", "Which browser?");
  await stage.field("Answer: Test").click();
}

/** How each editor of the step Test is opened, and its field's name. */
const EDITORS = {
  title: [(stage) => stage.choose("Test", "Reword"), "Title"],
  comment: [(stage) => stage.choose("Test", "Comment"), "Comment"],
  "new step": [(stage) => stage.choose("Test", "Add a step below"), "New step"],
  answer: [openAnswer, "Answer: Test"],
};

const write = (stage, ...todos) => stage.agent("todo_write", { groups: [{ ...SHIP, todos }, DOCUMENT] });

const AGENT_MOVES = {
  "moves it": (stage) => write(stage, { title: "Deploy" }, { title: "Test" }),
  "rewords it": (stage) => stage.agent("todo_update", { id: "Test", title: "Test it all" }),
  "finishes it": (stage) => stage.setStatus("Test", "done"),
  "finishes its task": async (stage) => {
    for (const { title } of SHIP.todos) await stage.setStatus(title, "done");
  },
  "drops it": (stage) => stage.agent("todo_remove", { id: "Test" }),
  "drops its task": async (stage) => {
    for (const { title } of SHIP.todos) await stage.agent("todo_remove", { id: title });
  },
};

for (const [kind, [openEditor, name]] of Object.entries(EDITORS)) {
  test(`the ${kind} editor keeps its text, caret and focus, whatever the agent does`, async ({
    stage,
    page,
  }) => {
    for (const [move, makeMove] of Object.entries(AGENT_MOVES)) {
      await test.step(move, async () => {
        await open(stage);
        await openEditor(stage);
        await stage.field(name).fill("On tabs!?");
        await press(page, "ArrowLeft", "ArrowLeft");
        await makeMove(stage);
        const before = await revision(stage);
        await press(page, "Backspace", "Backspace", "Backspace", "Backspace", "Delete", "a", "Space", "b");
        await expect(stage.field(name)).toBeFocused();
        await expect(stage.field(name)).toHaveValue("On a b?");
        expect(await revision(stage)).toBe(before);
      });
    }
  });
}

test("an editor in which nothing is typed yet stays while it has the focus", async ({ stage, page }) => {
  await open(stage);
  await openAnswer(stage);
  await stage.setStatus("Test", "in_progress");
  await expect(stage.field("Answer: Test")).toBeFocused();
  await stage.agent("todo_remove", { id: "Test" });
  await expect(stage.field("Answer: Test")).toBeFocused();
  await expect(stage.part("notice")).toContainText("That item is no longer in the plan. Test");
  await stage.input.click();
  await page.keyboard.type("M");
  await expect(stage.part("notice")).toHaveCount(0);
});

test("a docked panel keeps an editor in view when the agent drops the whole plan", async ({
  stage,
  page,
}) => {
  await stage.open({ groups: [DOCUMENT], own: [], attributes: "steer docked" });
  await stage.activity("working");
  await stage.choose("Write", "Comment");
  await page.keyboard.type("In ");
  await stage.agent("todo_remove", { id: "Write" });
  await page.keyboard.type("French");
  await expect(stage.field("Comment")).toHaveValue("In French");
  await expect(stage.button("Save")).toBeInViewport();
  await page.keyboard.press("Escape");
  await expect(stage.part("notice")).toHaveCount(0);
});

test("an editor that the user has left for the chat is not folded away", async ({ stage, page }) => {
  const groups = numbered(6, "Task").map(({ title }) => ({ title, todos: [{ title: `${title} step` }] }));
  await open(stage, groups);
  await stage.choose("Task 0 step", "Comment");
  await page.keyboard.type("Also on phones");
  await page.mouse.click(900, 9);
  for (const { todos } of groups) await stage.setStatus(todos[0].title, "done");
  await expect(stage.field("Comment")).toHaveValue("Also on phones");
});

test("a comment that comes too late is kept, and can send its step back", async ({ stage, page }) => {
  await open(stage);
  await stage.choose("Test", "Comment");
  await page.keyboard.type("Also on ");
  await stage.setStatus("Test", "done");
  await page.keyboard.type("phones\n");
  await expect(page.getByRole("alert")).toHaveText("That item was already done.");
  await stage.button("Send back").click();
  expect(await firstStep(stage)).toMatchObject({ status: "pending", userNote: "Also on phones" });
  expect(await stage.events()).toMatchObject([{ reason: "sent_back" }]);
});

test("an answer is added to the comment, also once the block has ended", async ({ stage, page }) => {
  await open(stage);
  await page.evaluate(() => plan.steer.comment(idOf("Test"), "Be thorough"));
  await openAnswer(stage);
  await stage.setStatus("Test", "in_progress");
  await page.keyboard.type("Firefox\n");
  expect(await firstStep(stage)).toMatchObject({ userNote: "Be thorough\nFirefox" });
  await expect(stage.field("Answer: Test")).toHaveCount(0);
});

const ENDINGS = {
  "is saved": (stage) => stage.page.keyboard.press("Enter"),
  "is cancelled": (stage) => stage.page.keyboard.press("Escape"),
  "is no longer allowed": (stage) => stage.panel.evaluate((panel) => panel.removeAttribute("steer")),
};

for (const [ending, end] of Object.entries(ENDINGS)) {
  test(`keys that come after an editor ${ending} change nothing`, async ({ stage, page }) => {
    await page.clock.install();
    await open(stage);
    await stage.choose("Test", "Comment");
    await page.keyboard.type("Also on phones");
    await end(stage);
    await expect(stage.field("Comment")).toHaveCount(0);
    const before = await revision(stage);
    await page.clock.fastForward(5000);
    await press(page, "Backspace", "Delete", "Backspace", "Space", "a", "Space", "Enter");
    expect(await revision(stage)).toBe(before);
  });
}

test("the count of blocked items leads to the answer field", async ({ stage, page }) => {
  await open(stage);
  await stage.setStatus("Test", "blocked", "Which browser?");
  await stage.button("1 blocked").click();
  await expect(stage.field("Answer: Test")).toBeFocused();
  await page.keyboard.type("All of them\n");
  expect(await firstStep(stage)).toMatchObject({ status: "pending", userNote: "All of them" });
});

test.describe("Add a step below", () => {
  const LIST = "- [ ] Tag it\r\n\r\n  - [x] Build it\r\n2. Sign it\r\n";

  async function paste(stage, text) {
    await open(stage);
    await stage.choose("Test", "Add a step below");
    await stage.paste(text, stage.field("New step"));
  }

  test("shows a pasted checklist, makes a step of each line, and starts no agent", async ({
    stage,
    page,
  }) => {
    await paste(stage, LIST);
    await expect(stage.field("New step")).toHaveValue(LIST.replaceAll("\r", ""));
    await page.keyboard.press("Enter");
    await expect(stage.button("Actions: Sign it")).toBeFocused();
    await expect(stage.part("title")).toHaveText([
      "Test",
      "Tag it",
      "Build it",
      "Sign it",
      "Deploy",
      "Write",
    ]);
    await expect(stage.box("Build it")).toBeChecked();
    expect(await stage.events()).toEqual([]);
  });

  test("reads a list as a paste does, and says how it read [-]", async ({ stage, page }) => {
    await paste(stage, "## Release\n✅ Tag it\n1、签名\n   with the new key\n[-] Ship it");
    await page.keyboard.press("Enter");
    await expect(stage.part("title")).toHaveText(["Test", "Tag it", "签名", "Ship it", "Deploy", "Write"]);
    await expect(stage.box("Tag it")).toBeChecked();
    await expect(stage.panel).toContainText("with the new key");
    await expect(stage.panel).toContainText("[-]");
  });

  test("keeps a text that is refused", async ({ stage, page }) => {
    await paste(stage, "x".repeat(501));
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toHaveText("A title can have at most 500 characters.");
    await expect(stage.field("New step")).toHaveValue("x".repeat(501));
  });
});
