// What the panel shows of the work behind a tick.

import { openRecords, workOn } from "./records.js";
import { expect, test } from "./stage.js";

const SHIP = { title: "Ship it", todos: [{ title: "Test" }, { title: "Deploy" }, { title: "Announce" }] };

const workOf = (stage, title) => stage.row(title).locator("[part=work]");

test("a row has one line for its calls, which opens to each tool, and a step with no tool has none", async ({
  stage,
}) => {
  await openRecords(stage);
  await expect(stage.row("Read the report's code")).toHaveText("Read the report's code");
  await expect(workOf(stage, "Write the exporter")).toHaveText(/^1 call · \d+ s$/);
  await expect(workOf(stage, "Warm the cache")).toHaveText(/^After a failure · 1 call · \d+ s$/);
  const tested = workOf(stage, "Get the tests passing");
  await expect(tested).toHaveText(/^Checked · 3 calls · 4\d s$/);

  await tested.getByRole("button").press("Enter");
  await expect(tested.getByRole("listitem")).toHaveText([
    "Run the tests 2 calls · 1 failed",
    "Edit a file 1 call",
  ]);
  await expect(tested.getByRole("button", { expanded: true })).toBeFocused();

  await stage.box("Get the tests passing").click();
  await expect(tested.getByRole("button")).toHaveText("3 calls");
});

test("a tool's name is text, whatever it is, and follows toolNames", async ({ stage, page }) => {
  await stage.open({ groups: [SHIP], own: [] });
  await workOn(stage, "Test", ["constructor", "<img src=x>", "!lint"]);
  await expect(workOf(stage, "Test").getByRole("button")).toHaveText("Failed: lint");
  await page.evaluate(() => Object.assign(panel, { toolNames: { lint: "<i>Lint</i>" } }).updateComplete);
  await stage.button("Failed: <i>Lint</i>").click();
  await expect(workOf(stage, "Test").getByRole("listitem")).toHaveText([
    "constructor 1 call",
    "<img src=x> 1 call",
    "<i>Lint</i> 1 call · 1 failed",
  ]);
});

test("checked, after a failure and skipped differ from a tick in shape and in words", async ({
  stage,
  page,
}) => {
  await page.emulateMedia({ forcedColors: "active", reducedMotion: "reduce" });
  await openRecords(stage);
  const shapes = new Set();
  for (const part of ["done", "checked", "failed", "skipped"]) {
    shapes.add((await stage.part(part).first().locator(".box").screenshot()).toString("base64"));
  }
  expect(shapes.size).toBe(4);
  await expect(stage.box("Write the exporter")).toHaveAccessibleDescription("");
  await expect(stage.box("Get the tests passing")).toHaveAccessibleDescription("Checked");
  await expect(stage.box("Warm the cache")).toHaveAccessibleDescription(/^After a failure The cache fills/);
  await expect(stage.box("Migrate the database")).toHaveAccessibleDescription(/^Skipped.*no new table/);
  await stage.panel.evaluate((panel) => panel.setAttribute("readonly", ""));
  await expect(stage.part("skipped").getByRole("img")).toHaveAccessibleName("Skipped");
});

test("a step that is checked after a failure says both", async ({ stage }) => {
  await stage.open({ groups: [SHIP], own: [] });
  await workOn(stage, "Test", ["!lint"], { end: { status: "done", note: "Only a warning" }, checked: true });
  await expect(workOf(stage, "Test")).toContainText("Checked · After a failure · 1 call");
});

test.describe("the running time", () => {
  /** The page's time stands still once the step has started. */
  async function start(stage) {
    const { page } = stage;
    await stage.open({ groups: [SHIP], own: [], attributes: "steer" });
    await workOn(stage, "Test", ["run_tests"]);
    const startedAt = await page.evaluate(() => Date.parse(plan.snapshot().groups[0].todos[0].startedAt));
    await page.clock.install({ time: startedAt });
    await page.clock.pauseAt(startedAt + 58_000);
    await stage.activity("working");
    return { startedAt, timer: page.getByRole("timer") };
  }

  test("ticks without touching an editor, the focus or anything that is spoken", async ({ stage, page }) => {
    const { timer } = await start(stage);
    await expect(timer).toHaveText("58 s");
    await stage.input.fill("Half a thought");
    await page.evaluate(() => {
      window.touched = new Set();
      const note = (changes) => {
        for (const { target } of changes) touched.add(target.role);
      };
      const everything = { subtree: true, childList: true, attributes: true, characterData: true };
      new MutationObserver(note).observe(panel.shadowRoot, everything);
    });
    await page.clock.runFor(3000);
    await expect(timer).toHaveText("1 min 1 s");
    expect(await page.evaluate(() => [...touched])).toEqual(["timer"]);
    await expect(stage.input).toBeFocused();
    await expect(workOf(stage, "Test").getByRole("button")).toHaveAccessibleName("run_tests");
    await expect(stage.box("Test")).toHaveAccessibleDescription("In progress");
  });

  test("gives way to how long ago the step began while the agent is idle", async ({ stage, page }) => {
    const { timer } = await start(stage);
    await stage.activity("idle");
    await expect(timer).toHaveText("Started just now");
    await page.clock.fastForward("03:10:00");
    await expect(timer).toHaveText("Started 3 h ago");
    await stage.panel.evaluate((panel) => panel.setAttribute("lang", "es"));
    await expect(timer).toHaveText("Empezó hace 3 h");
  });

  test("is never negative", async ({ stage, page }) => {
    const { timer, startedAt } = await start(stage);
    await page.clock.setSystemTime(startedAt - 90_000);
    await page.clock.runFor(1000);
    await expect(timer).toHaveText("0 s");
  });

  for (const [when, end] of Object.entries({
    "nothing is in progress": () => plan.user.update(idOf("Test"), { status: "done" }),
    "the panel is detached": () => panel.remove(),
  })) {
    test(`stops when ${when}`, async ({ stage, page }) => {
      await start(stage);
      const looksForRows = async () => {
        await page.evaluate(() => {
          window.looks = 0;
          panel.shadowRoot.getElementById = function (id) {
            looks++;
            return ShadowRoot.prototype.getElementById.call(this, id);
          };
        });
        await page.clock.runFor(3000);
        return page.evaluate(() => looks);
      };
      expect(await looksForRows()).toBe(3);
      await page.evaluate(end);
      expect(await looksForRows()).toBe(0);
    });
  }
});

test("every place that says done also counts what was skipped and dropped", async ({ stage, page }) => {
  await openRecords(stage);
  const [header, spoken] = [stage.part("header"), page.getByRole("status")];
  await expect(stage.fold("Export reports as CSV")).toHaveAccessibleName(/ Done · 2\sdropped 4 of 4 done$/);
  await expect(stage.fold("Ship it")).toHaveAccessibleName(/^Ship it 1\sskipped 0 of 2 done$/);
  await expect(header).toContainText("4 of 6 done · 1 skipped · 2 dropped");

  await stage.setStatus("Deploy to staging", "done");
  await expect(stage.button("Done · 1 skipped · 2 dropped")).toBeVisible();
  await expect(spoken).toHaveText("Done · 1 skipped · 2 dropped");
  await expect(stage.part("progress")).toHaveAccessibleName("5 of 6 done · 1 skipped · 2 dropped");
  await expect(stage.panel).not.toContainText("All done");
  await stage.panel.evaluate((panel) => panel.setAttribute("compact", ""));
  await expect(header).toContainText("Done · 1 skipped · 2 dropped");
  await expect(header).toContainText("5/6");
});

test("the header keeps its height with the counts, at any width, also beside a blocked item", async ({
  stage,
}) => {
  const heights = () =>
    stage.panel.evaluate(async (panel) => {
      await Object.assign(panel, { lang: "es" }).updateComplete;
      await new Promise(requestAnimationFrame);
      return [304, 341, 380, 600].map((width) => {
        panel.style.cssText = `width: ${width}px`;
        return panel.shadowRoot.querySelector("[part=header]").offsetHeight;
      });
    });
  await stage.open({ attributes: "steer" });
  const plain = await heights();
  await openRecords(stage);
  expect(await heights()).toEqual(plain);
  await stage.setStatus("Deploy to staging", "blocked", "Needs a key");
  expect(await heights()).toEqual(plain);
});

test("a task that ends because its last step is dropped is announced as that", async ({ stage, page }) => {
  await stage.open({ groups: [SHIP] });
  for (const title of ["Test", "Deploy"]) await stage.setStatus(title, "done");
  await stage.agent("todo_remove", { id: "Announce" });
  await expect(page.getByRole("status")).toHaveText("Finished: Ship it · 1 dropped");
});

test("a dropped step is restored from its fold, and waits its turn", async ({ stage }) => {
  await openRecords(stage);
  await stage.button("Dropped by the agent 2").click();
  await expect(stage.part("dropped").getByRole("listitem")).toHaveText([
    "Add an Excel format Export reports as CSV",
    "Translate the headers Export reports as CSV",
  ]);
  await stage.button("Restore: Add an Excel format").press("Enter");
  await expect(stage.box("Add an Excel format")).not.toBeChecked();
  await expect(stage.button("Restore: Translate the headers")).toBeFocused();
  await expect(stage.fold("Export reports as CSV")).toContainText("1 dropped");
  expect(await stage.events()).toEqual([]);
});

test("a plan with nothing but dropped steps is not hidden, and a reader gets only their count", async ({
  stage,
}) => {
  await stage.open({ groups: [SHIP], own: [], attributes: "hide-empty readonly" });
  for (const { title } of SHIP.todos) await stage.agent("todo_remove", { id: title });
  await stage.button("Dropped by the agent 3").click();
  await expect(stage.part("dropped").getByRole("listitem")).toHaveCount(3);
  await expect(stage.button("Restore: Test")).toHaveCount(0);
  await stage.report({ sync: "live", roles: ["read"] });
  await expect(stage.part("dropped")).toHaveCount(0);
  await expect(stage.part("header")).toHaveText("Tasks3 dropped");
  await stage.panel.evaluate((panel) => panel.setAttribute("compact", ""));
  await expect(stage.part("header")).toContainText("3 dropped");
});
