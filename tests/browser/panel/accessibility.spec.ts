import { violations } from "../../support/axe.js";
import { expect, numbered, test } from "./stage.js";
import { STATES } from "./states.js";

const audit = (page, options = { rules: { "target-size": { enabled: true } } }) =>
  violations(page, "chatplan-panel", options);

test("axe finds no violation in any state, light or dark", async ({ stage, page }) => {
  test.setTimeout(600_000);
  for (const [name, reach] of Object.entries(STATES)) {
    await reach(stage);
    // Without transitions, colours are judged as they end up.
    await page.emulateMedia({ colorScheme: "light", reducedMotion: "reduce" });
    expect.soft(await audit(page), `${name}, light`).toEqual([]);
    await page.emulateMedia({ colorScheme: "dark" });
    expect
      .soft(await audit(page, { runOnly: ["color-contrast", "link-in-text-block"] }), `${name}, dark`)
      .toEqual([]);
  }
});

test("a list in several chunks is one list, and axe does find a fault in the panel", async ({
  stage,
  page,
}) => {
  await stage.open({ groups: [{ title: "Long", todos: numbered(45, "Step") }], own: [] });
  await expect(page.getByRole("list").getByRole("listitem")).toHaveCount(45);
  expect(await audit(page)).toEqual([]);
  await page.evaluate(() => panel.style.setProperty("--chatplan-muted", "#ddd"));
  expect(await audit(page)).toContainEqual(expect.stringContaining("color-contrast"));
});

test("a row tells its state and its notes", async ({ stage }) => {
  await stage.open();
  await expect(stage.box("Keep the return URL")).toHaveAccessibleDescription(/e2e test passes/);
  await expect(stage.row("Keep the return URL")).toHaveAttribute("aria-current", "step");
  await expect(stage.box("Deploy to staging")).toHaveAccessibleDescription(/Blocked.*staging API key/);
  await expect(stage.fold("Fix the login redirect")).toHaveAccessibleName(
    "Fix the login redirect 1 of 3 done",
  );
});

test("a screen reader hears of finished tasks, blocks and questions, and not of each step", async ({
  stage,
  page,
}) => {
  await stage.open();
  const status = page.getByRole("status");
  await stage.setStatus("Keep the return URL", "done");
  await stage.setStatus("Handle an expired session", "in_progress");
  expect(await status.textContent()).toBe("");
  await stage.setStatus("Handle an expired session", "done");
  await expect(status).toHaveText("Finished: Fix the login redirect");
  await stage.setStatus("Tell support", "blocked", "No address");
  await expect(status).toHaveText("Blocked: Tell support");
  await stage.activity("waiting");
  await expect(status).toContainText("Needs your answer: ");
});

test("forced colours keep the states apart", async ({ stage, page }) => {
  await page.emulateMedia({ forcedColors: "active", reducedMotion: "reduce" });
  await stage.open();
  const pictures = new Set();
  for (const state of ["done", "current", "pending", "blocked"]) {
    pictures.add((await stage.part(state).first().locator(".box").screenshot()).toString("base64"));
  }
  expect(pictures.size).toBe(4);
  await expect(stage.part("current")).not.toHaveCSS("outline-color", "rgba(0, 0, 0, 0)");
});

test("right to left, the box is on the right and each title keeps its own direction", async ({ stage }) => {
  await STATES["right to left"](stage);
  const [box, title] = [stage.box("Deploy v2 (staging)"), stage.panel.getByText("Deploy v2 (staging)")];
  const [{ x }, text] = [await box.boundingBox(), await title.boundingBox()];
  expect(x - (text.x + text.width)).toBeGreaterThanOrEqual(0);
  expect(x - (text.x + text.width)).toBeLessThan(8);
  await expect(title).toHaveCSS("direction", "ltr");
  await expect(stage.panel.getByText("إعادة إنتاج الخطأ")).toHaveCSS("direction", "rtl");
});

test("a right-to-left note is aligned right, also under a label", async ({ stage }) => {
  const note = "ينتهي عند نجاح الاختبار ".repeat(4);
  await stage.open({
    groups: [{ title: "Task", todos: [{ title: "Step", status: "blocked", note }] }],
    own: [],
  });
  const gap = await stage.part("note").evaluate((note) => {
    const range = document.createRange();
    range.selectNodeContents(note);
    return note.getBoundingClientRect().right - [...range.getClientRects()].at(-1).right;
  });
  expect(gap).toBeLessThan(10);
});
