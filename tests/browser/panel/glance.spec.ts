import { expect, numbered, test } from "./stage.js";

const spinning = (page) =>
  page.evaluate(() => panel.shadowRoot.getAnimations().filter((a) => a.animationName === "spin").length);

test("it shows progress, the current step, what is blocked and the user's lane last", async ({
  stage,
  page,
}) => {
  await stage.open();
  await expect(page.getByRole("progressbar")).toHaveAccessibleName("3 of 9 done");
  await expect(stage.part("current")).toContainText("Keep the return URL");
  await expect(stage.part("blocked")).toContainText("Needs the staging API key");
  await expect(page.getByRole("heading", { level: 3 })).toContainText([
    "Upgrade",
    "Fix",
    "Ship",
    "Added by you",
  ]);

  await stage.fold("Ship the hotfix").click();
  await stage.button("1 blocked").click();
  await expect(stage.box("Deploy to staging")).toBeFocused();
});

test("a step looks busy only while the agent works, and paused after a reload", async ({ stage, page }) => {
  await stage.open();
  const header = stage.part("header");
  await stage.activity("working");
  await expect(header).toContainText("Working Keep the return URL");
  expect(await spinning(page)).toBe(2);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await spinning(page)).toBe(0);
  await page.emulateMedia({ reducedMotion: null });

  await stage.activity("waiting");
  await expect(header).toContainText("Needs your answer");
  expect(await spinning(page)).toBe(0);

  await stage.activity("working");
  await stage.open({ groups: [], own: [], stored: true });
  await expect(header).toContainText("Paused Keep the return URL");
  expect(await spinning(page)).toBe(0);

  await stage.setStatus("Keep the return URL", "done");
  await expect(header).toContainText("Up next Handle an expired session");
  await stage.setStatus("Handle an expired session", "done");
  await expect(header).toContainText("Up next Update the changelog");
});

test("finished groups fold, and many of them fold into one line", async ({ stage }) => {
  const groups = numbered(8, "Task").map(({ title }, i) => ({
    title,
    todos: [{ title: `Step ${i}`, status: i < 7 ? "done" : "pending" }],
  }));
  await stage.open({ groups, own: [] });
  await expect(stage.part("group")).toContainText(["Task 4", "Task 5", "Task 6", "Task 7"]);
  await expect(stage.part("title")).toHaveText(["Step 7"]);
  await stage.setStatus("Step 7", "done");
  await expect(stage.part("header")).toContainText("All done");
  await expect(stage.part("title")).toHaveCount(0);
  await stage.button("5 earlier tasks").click();
  await stage.fold("Task 0").click();
  await expect(stage.box("Step 0")).toBeChecked();
});

test("a long note is cut to three lines until it is opened", async ({ stage }) => {
  await stage.open({ groups: [], own: [{ title: "Read", note: "line\n".repeat(12).trim() }] });
  const height = async () => (await stage.part("note").boundingBox()).height;
  const cut = await height();
  await stage.button("Show more").click();
  expect((await height()) / cut).toBeCloseTo(4, 1);
});

test("markup stays text everywhere", async ({ stage, page }) => {
  const markup = (name) => `<img src=x onerror="throw 1"><i>${name}</i> &amp; \${1}`;
  const todos = [{ title: markup("step"), note: markup("note"), status: "in_progress" }];
  await stage.open({
    groups: [{ title: markup("group"), todos }],
    own: [{ title: markup("own"), note: markup("mine") }],
  });
  await stage.agent("todo_update", { id: markup("own"), note: markup("agent") });
  for (const name of ["group", "step", "note", "own", "mine", "agent"]) {
    await expect(stage.part("list")).toContainText(markup(name));
  }
  await expect(stage.part("header")).toContainText(markup("step"));
  await expect(stage.panel.locator("img, i")).toHaveCount(0);

  await stage.button(`Remove: ${markup("group")}`).click();
  await expect(stage.part("notice")).toContainText(markup("group"));
  await page.getByRole("button", { name: "Removed items" }).click();
  await stage.report({ refused: [{ code: "limit", message: markup("why"), title: markup("refused") }] });
  await page.getByRole("button", { name: "Removed items" }).click();
  await expect(stage.part("removed")).toContainText(markup("step"));
  await expect(stage.part("notice")).toContainText(markup("refused"));
  await expect(stage.panel.locator("img, i")).toHaveCount(0);
});

test("with its server out of reach it says so quietly, and edits go on", async ({ stage, page }) => {
  await stage.open({ groups: [], own: [] });
  await page.evaluate(async () => {
    const { createPlans } = await import("/dist/chatplan.js");
    const token = () => Promise.reject(new TypeError("Failed to fetch"));
    panel.plan = createPlans({ account: "ana", sync: { url: location.origin, token } }).get("synced");
  });
  await expect(stage.part("sync")).toHaveText("Offline");
  for (const title of ["One", "Two"]) {
    await stage.input.fill(title);
    await stage.input.press("Enter");
  }
  await expect(stage.box("Two")).toBeVisible();
  await expect(stage.part("sync")).toHaveText("Offline · 2 changes to sync");
  await expect(stage.part("notice")).toHaveCount(0);
});

test("the sync line does not flicker, and refused changes stay until dismissed", async ({ stage, page }) => {
  await page.clock.install();
  await stage.open();
  await page.clock.pauseAt(Date.now() + 600_000);
  const line = stage.part("sync");
  await stage.report({ sync: "live", unsent: 1 });
  await expect(line).toHaveCount(0);
  await stage.report({ sync: "live", unsent: 1, overdue: true, agentHere: true });
  await expect(line).toHaveText("1 change to sync");
  await expect(stage.part("overdue")).toHaveText("A change has not reached the server.");
  await stage.report({ sync: "offline" });
  await stage.report({ sync: "connecting" });
  await expect(line).toHaveText("Offline");
  await stage.report({ sync: "denied", error: { code: "denied" } });
  await expect(line).toHaveText("Sync is paused: no access");
  await expect(stage.part("notice")).toHaveCount(0);

  await stage.report({ sync: "live", refused: [{ code: "not_found", message: "", title: "Call Ana" }] });
  await expect(line).toHaveCount(0);
  await page.clock.runFor(60_000);
  await expect(stage.part("notice")).toContainText(
    /1 change could not be synced.*Call Ana.*no longer in the plan/s,
  );
  await stage.button("Dismiss").click();
  await expect(stage.part("notice")).toHaveCount(0);
});

test("the closed strip shows being offline and refusals, and a damaged server is not called offline", async ({
  stage,
}) => {
  await stage.open({ attributes: "compact" });
  const strip = stage.part("header").getByRole("button");
  await stage.report({
    sync: "offline",
    unsent: 1,
    refused: [{ code: "lost", message: "", title: "Call Ana" }],
  });
  await expect(strip).toHaveAccessibleName(/Offline · 1 change to sync 1 change could not be synced$/);
  await stage.report({ sync: "offline", error: { code: "damaged_on_server" } });
  await expect(strip).toHaveAccessibleName(/done Sync is paused: the server’s copy is damaged$/);
  await strip.click();
  await expect(stage.part("sync")).toHaveText("Sync is paused: the server’s copy is damaged");
  await expect(stage.part("notice")).toHaveCount(0);
});

for (const attributes of ["", "compact"]) {
  test(`an empty plan shows that the agent is working: ${attributes || "full"}`, async ({ stage }) => {
    await stage.open({ groups: [], own: [], attributes });
    await stage.activity("working");
    await expect(stage.part("header")).toContainText("Working");
    await stage.activity("idle");
    await expect(stage.part("header")).toHaveText("Tasks");
  });
}

test("a label's colon stands between it and a right-to-left note", async ({ stage }) => {
  const todos = [{ title: "Deploy", status: "blocked", note: "يحتاج إلى مفتاح" }];
  await stage.open({ groups: [{ title: "Ship it", todos }], own: [] });
  // The colon is a pseudo-element: what the label's box has beyond its letters.
  const edges = await stage.part("note").evaluate((note) => {
    const label = note.querySelector("b");
    const letters = new Range();
    letters.selectNodeContents(label);
    const [box, word] = [label.getBoundingClientRect(), letters.getBoundingClientRect()];
    return { left: word.left - box.left, right: note.getBoundingClientRect().right - word.right };
  });
  expect(edges.left).toBeGreaterThan(1);
  expect(edges.right).toBeLessThan(1);
});
