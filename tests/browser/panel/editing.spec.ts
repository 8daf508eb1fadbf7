import { expect, numbered, test } from "./stage.js";

/** Presses Tab, or Shift+Tab, until the control has focus. */
async function tabTo(page, control, key = "Tab") {
  await control.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    if (await control.evaluate((element) => element.matches(":focus"))) return;
    await page.keyboard.press(key);
  }
  throw new Error(`${key} never reached ${control}`);
}

test("every edit can be made with Tab, Enter and Space alone", async ({ stage, page }) => {
  await stage.open({ groups: [{ title: "Task", todos: numbered(2, "Step") }], own: [] });
  const { keyboard } = page;
  const press = async (control, key) => {
    await tabTo(page, control, key);
    await keyboard.press("Space");
  };

  await tabTo(page, stage.input);
  await keyboard.type("One\nTwo");
  await press(stage.button("Add a note"));
  await expect(page.getByRole("textbox", { name: "Note" })).toBeFocused();
  await keyboard.type("first");
  await keyboard.press("Shift+Enter");
  await keyboard.type("second\n");
  await stage.expectLane(["One", "Two"]);
  expect((await stage.lane())[1].note).toBe("first\nsecond");
  await expect(stage.input).toBeFocused();

  await press(stage.button("Edit: Two"), "Shift+Tab");
  await expect(page.getByRole("textbox", { name: "Title" })).toBeFocused();
  await keyboard.press("ControlOrMeta+a");
  await keyboard.type("Zero");
  await keyboard.press("Tab");
  await keyboard.press("ControlOrMeta+a");
  await keyboard.press("Delete");
  await press(stage.button("Move up"));
  await press(stage.button("Save"));
  await stage.expectLane(["Zero", "One"]);
  expect((await stage.lane())[0].note).toBeUndefined();
  await expect(stage.button("Edit: Zero")).toBeFocused();

  await press(stage.box("Step 0"), "Shift+Tab");
  await expect(stage.part("header")).toContainText("1 of 4 done");
  await keyboard.press("Space");
  await expect(stage.part("header")).toContainText("0 of 4 done");

  await press(stage.button("Remove: Step 0"));
  await expect(stage.button("Remove: Step 1")).toBeFocused();
  await press(stage.button("Undo"));
  await expect(stage.box("Step 0")).toBeFocused();

  await press(stage.button("Remove: Task"), "Shift+Tab");
  await press(page.getByRole("button", { name: "Removed items" }));
  await press(stage.button("Restore: Step 1"));
  await expect(stage.part("title")).toHaveText(["Step 1", "Zero", "One"]);
  await expect(stage.part("removed").locator(":focus")).toHaveCount(1);
});

test("shortcuts walk, reorder, edit, remove and undo", async ({ stage, page }) => {
  await stage.open({ groups: [], own: numbered(3, "Item") });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await stage.box("Item 0").focus();
  await press("Alt+ArrowDown", "Alt+ArrowDown", "Alt+ArrowDown");
  await stage.expectLane(["Item 1", "Item 2", "Item 0"]);
  await expect(stage.box("Item 0")).toBeFocused();
  await expect(page.getByRole("status")).toHaveText("Moved to position 3 of 3");

  await press("Home", "ArrowDown", "F2", "x", "Escape");
  await expect(stage.button("Edit: Item 2")).toBeFocused();
  await press("Home", "ArrowDown", "Delete");
  await stage.expectLane(["Item 1", "Item 0"]);
  await expect(stage.button("Undo")).toBeVisible();
  await press("ControlOrMeta+z");
  await stage.expectLane(["Item 1", "Item 2", "Item 0"]);
  await expect(stage.box("Item 2")).toBeFocused();
  await press("End", "ArrowDown");
  await expect(stage.input).toBeFocused();
});

test("steps can be ticked and removed, but not edited or moved", async ({ stage }) => {
  await stage.open();
  await expect(stage.row("Keep the return URL").getByRole("button")).toHaveAccessibleName(/^Remove/);
  await stage.box("Keep the return URL").check();
  await stage.box("Handle an expired session").check();
  await expect(stage.fold("Fix the login redirect")).toContainText("3/3");
  await stage.box("Reproduce it in a test").uncheck();
  await expect(stage.fold("Fix the login redirect")).toContainText("2/3");
});

test("pasted lines become items, and can be undone together", async ({ stage }) => {
  await stage.open({ groups: [], own: [] });
  await stage.input.fill("Buy ");
  await stage.paste("milk\r\n\r\n- [x] Call Ana\r\n2. Pack\r\n");
  await stage.expectLane(["Buy milk", "Call Ana", "Pack"]);
  await expect(stage.box("Call Ana")).toBeChecked();
  await expect(stage.input).toHaveValue("");
  await stage.button("Undo").click();
  await stage.expectLane([]);
  await expect(stage.part("removed")).toHaveCount(0);
  await stage.paste("One line");
  await expect(stage.input).toHaveValue("One line");
});

test("one pasted line loses its bullet, and a long one does not hold back the rest", async ({ stage }) => {
  await stage.open({ groups: [], own: [] });
  await stage.paste("- [ ] Buy milk\n");
  await stage.button("Add a note").click();
  await stage.field("Note").pressSequentially("Oat\n");
  await stage.paste("# of seats");
  await stage.input.press("Enter");
  await stage.input.pressSequentially("- Typed\n");
  await stage.expectLane(["Buy milk", "# of seats", "- Typed"]);
  await expect(stage.row("Buy milk")).toContainText("Oat");

  await stage.paste(`Long. ${"x".repeat(600)}\n${"y".repeat(9000)}\nLast`);
  await stage.expectLane(["Buy milk", "# of seats", "- Typed", "Long.", "Last"]);
  await expect(stage.part("notice")).toContainText(/2 tasks added.*line 2/s);
});

test("a task can be removed again after one of its steps came back", async ({ stage, page }) => {
  await stage.open();
  await stage.button("Remove: Ship the hotfix").click();
  await page.getByRole("button", { name: "Removed items" }).click();
  await stage.button("Restore: Deploy to staging").click();
  await stage.button("Remove: Ship the hotfix").click();
  await expect(stage.fold("Ship the hotfix")).toBeHidden();
});

test("Ctrl+Z undoes with Caps Lock, and on a layout with no Latin letters", async ({ stage }) => {
  await stage.open({ groups: [], own: numbered(2, "Item") });
  for (const key of ["Z", "я"]) {
    await stage.button("Remove: Item 0").click();
    await stage.button("Undo").waitFor();
    await stage.box("Item 1").dispatchEvent("keydown", { key, code: "KeyZ", ctrlKey: true });
    await stage.expectLane(["Item 0", "Item 1"]);
  }
});

test("a refusal names the item that it is about", async ({ stage, page }) => {
  await stage.open();
  await page.evaluate(() => {
    plan.call("todo_remove", { id: idOf("Roll out to production") });
    panel.shadowRoot.querySelector("[aria-label='Roll out to production']").click();
  });
  await expect(page.getByRole("alert")).toHaveText(
    "That item is no longer in the plan. Roll out to production",
  );
});

test("Enter that ends a composition does not submit", async ({ stage, page }) => {
  await stage.open({ groups: [], own: [] });
  const cdp = await page.context().newCDPSession(page);
  await stage.input.focus();
  await cdp.send("Input.imeSetComposition", { text: "にほ", selectionStart: 2, selectionEnd: 2 });
  await stage.agent("todo_add", { group: "Task", title: "Step" });
  await cdp.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
  await cdp.send("Input.insertText", { text: "日本" });
  // Safari's order: the composition has ended, and the key has code 229.
  await cdp.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await expect(stage.input).toHaveValue("日本");
  await page.keyboard.press("Enter");
  await stage.expectLane(["日本"]);
});

test("a refusal is shown, and the typed text is kept", async ({ stage, page }) => {
  await stage.open();
  const long = "x".repeat(501);
  await stage.input.fill(long);
  await stage.input.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("A title can have at most 500 characters.");
  await expect(stage.input).toHaveValue(long);

  await stage.button("Edit: Tell support").click();
  const note = page.getByRole("textbox", { name: "Note" });
  await note.fill("y".repeat(4001));
  await note.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("A note can have at most 4000 characters.");
  await expect(note).toHaveValue("y".repeat(4001));
  await page.getByRole("textbox", { name: "Title" }).fill(" ");
  await note.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("A task needs a title.");
});

test("a failed save is shown once, a tick goes back, and no line is lost", async ({ stage, page }) => {
  await stage.open({ groups: [], own: [{ title: "Saved" }] });
  await stage.storageFull(true);
  await stage.box("Saved").click();
  await expect(stage.part("notice")).toHaveText(["Not saved: this device’s storage is full."]);
  await expect(stage.box("Saved")).not.toBeChecked();
  await stage.button("Dismiss").click();
  await expect(stage.part("notice")).toHaveCount(0);

  await stage.paste("One\nTwo");
  await stage.input.fill("Three");
  await stage.button("Two").click();
  await expect(stage.input).toHaveValue("Two");
  await stage.storageFull(false);
  await stage.button("Try again").click();
  await stage.input.press("Enter");
  await stage.expectLane(["Saved", "One", "Three", "Two"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("tasks typed while the engine loads keep their order, also after a failed load", async ({
  stage,
  page,
}) => {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  let failing = true;
  await page.route("**/plan.wasm", (route) =>
    failing ? route.abort() : released.then(() => route.continue()),
  );
  await stage.open({ groups: [], own: [] });
  await stage.input.pressSequentially("One\n");
  await expect(page.getByRole("alert")).toContainText("Check your connection");
  await expect(stage.input).toHaveValue("One");
  failing = false;
  await page.keyboard.type("\nTwo\nThr");
  release();
  await stage.expectLane(["One", "Two"]);
  await expect(stage.input).toHaveValue("Thr");
});

test("without IndexedDB it says so, and does not show an empty plan", async ({ stage, page }) => {
  await stage.open({ groups: [], own: [] });
  await page.evaluate(async () => {
    const { createPlans } = await import("/dist/chatplan.js");
    window.realOpen = IDBFactory.prototype.open;
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    panel.plan = createPlans().get("chat");
  });
  await expect(stage.part("notice")).toContainText("storage is not available");
  await expect(stage.part("empty")).toHaveCount(0);
  await page.evaluate(() => Object.assign(IDBFactory.prototype, { open: realOpen }) && null);
  await stage.button("Try again").click();
  await expect(stage.part("empty")).toBeVisible();
  await expect(stage.part("notice")).toHaveCount(0);
});
