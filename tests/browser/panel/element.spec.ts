import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT } from "../../support/site.js";
import { expect, test } from "./stage.js";

test("a plan can be set before registration, swapped and unset, and the file loaded twice", async ({
  stage,
  page,
}) => {
  await page.goto("/");
  await page.evaluate(async () => {
    const { createPlans } = await import("/dist/chatplan.js");
    const plan = createPlans().get("chat");
    await plan.user.add({ title: "Early" });
    window.subscribers = 0;
    const subscribe = (listener) => {
      subscribers++;
      const unsubscribe = plan.subscribe(listener);
      return () => unsubscribe(subscribers--);
    };
    window.panel = document.body.appendChild(document.createElement("chatplan-panel"));
    panel.plan = { ...plan, subscribe };
    await import("/dist/panel.js");
    await import("/dist/panel.js?again");
  });
  await expect(stage.box("Early")).toBeVisible();

  const counts = await page.evaluate(async () => {
    const changes = [
      () => panel.remove(),
      () => document.body.append(panel),
      () => Object.assign(panel, { plan: null }),
    ];
    const counts = [subscribers];
    for (const change of changes) {
      change();
      await panel.updateComplete;
      counts.push(subscribers);
    }
    return counts;
  });
  expect(counts).toEqual([1, 0, 1, 0]);
  await expect(stage.part("item")).toHaveCount(0);
  await expect(stage.input).toBeDisabled();
});

test("compact is one line that opens, and Escape closes it", async ({ stage, page }) => {
  await stage.open({ attributes: "compact" });
  const strip = stage.part("header").getByRole("button");
  await expect(strip).toHaveAccessibleName(/Tasks.*Paused Keep the return URL 1 blocked 3 of 9 done/);
  expect((await stage.panel.boundingBox()).height).toBeLessThan(48);
  await strip.click();
  await stage.input.fill("Kept");
  await page.keyboard.press("Escape");
  await expect(strip).toBeFocused();
  await expect(stage.input).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expect(stage.input).toHaveValue("Kept");

  await page.evaluate(() => plans.clear());
  await expect(strip).toHaveAccessibleName("Tasks");
  expect((await strip.getByText("Tasks").boundingBox()).x).toBeLessThan(60);
});

test("readonly offers no edit, and still tells each state", async ({ stage, page }) => {
  await stage.open({ attributes: "readonly" });
  await expect(stage.panel.locator("input, textarea, [name=remove], [name=edit], .grip")).toHaveCount(0);
  await expect(stage.row("Keep the return URL").getByRole("img")).toHaveAccessibleName("In progress");
  await page.evaluate(() => panel.removeAttribute("readonly"));
  await expect(stage.box("Keep the return URL")).toBeVisible();
});

test("hide-empty takes no room, but stays while a removal can be undone", async ({ stage, page }) => {
  await stage.open({ groups: [], own: [], attributes: "hide-empty", style: "display: block" });
  await expect(stage.panel).toHaveCSS("display", "none");
  await stage.agent("todo_add", { group: "Task", title: "Step" });
  await stage.button("Remove: Step").click();
  await expect(stage.button("Undo")).toBeVisible();
  await stage.button("Dismiss").click();
  await page.getByRole("button", { name: "Removed items" }).click();
  await stage.button("Restore: Step").click();
  await expect(stage.box("Step")).toBeVisible();
  await stage.page.evaluate(() => plans.clear());
  await expect(stage.panel).toBeHidden();
});

test("it speaks the nearest lang, and takes the app's strings", async ({ stage, page }) => {
  await stage.open();
  await page.evaluate(() => document.documentElement.setAttribute("lang", "es-MX"));
  await expect(page.getByRole("progressbar")).toHaveAccessibleName("3 de 9 hechas");
  await expect(stage.button("Quitar: Tell support")).toBeVisible();
  await page.evaluate(() => {
    panel.lang = "est";
    panel.strings = {
      heading: "Plaan",
      remove: undefined,
      progress: (done, total) => `${done}/${total} tehtud`,
    };
  });
  await expect(stage.part("header")).toContainText(/Plaan\s*3\/9 tehtud/);
  await expect(stage.button("Remove: Tell support")).toBeVisible();
});

test("it follows the page's colour scheme, custom properties and parts", async ({ stage, page }) => {
  await stage.open();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(stage.part("panel")).toHaveCSS("background-color", "rgb(24, 24, 27)");
  await page.addStyleTag({
    content: `main { color-scheme: light; --chatplan-radius: 3px }
      chatplan-panel::part(item current) { color: rgb(1, 2, 3) }`,
  });
  await expect(stage.part("panel")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(stage.part("panel")).toHaveCSS("border-radius", "3px");
  await expect(stage.part("current")).toHaveCSS("color", "rgb(1, 2, 3)");
});

test("slots take the app's buttons and its empty state", async ({ stage, page }) => {
  await stage.open({ groups: [], own: [] });
  await stage.panel.evaluate((panel) => {
    panel.innerHTML = '<button slot="actions">Share</button><p slot="empty">Ask for something big</p>';
  });
  await expect(page.getByText("Ask for something big")).toBeVisible();
  await expect(page.getByText("No tasks yet")).toBeHidden();
  await expect(stage.button("Share")).toBeVisible();
  await stage.agent("todo_add", { group: "Task", title: "Step" });
  await expect(page.getByText("Ask for something big")).toBeHidden();
  await expect(stage.button("Share")).toBeVisible();
  await stage.panel.evaluate((panel) => panel.setAttribute("compact", ""));
  await stage.part("header").getByRole("button").click();
  await expect(stage.button("Share")).toBeVisible();
});

test("the manifest and the reference name exactly the parts and properties that exist", async () => {
  const read = (path) => readFile(join(ROOT, path), "utf8");
  const [script, reference] = [await read("web/dist/panel.js"), await read("docs/panel.md")];
  const [element] = JSON.parse(await read("web/dist/custom-elements.json")).modules[0].declarations;
  const found = (pattern) => new Set([...script.matchAll(pattern)].map(([, name]) => name));
  const names = (list) => new Set(list.map(({ name }) => name));

  expect(element.tagName).toBe("chatplan-panel");
  expect(names(element.attributes)).toEqual(
    new Set(["lang", "compact", "docked", "readonly", "hide-empty", "steer"]),
  );
  expect(names(element.members)).toEqual(
    new Set(["plan", "strings", "toolNames", "compact", "docked", "readonly", "hideEmpty", "steer"]),
  );
  expect(names(element.slots)).toEqual(found(/<slot name="(\w+)/g));
  expect(names(element.events)).toEqual(found(/emit\("([\w-]+)/g));
  expect(names(element.cssProperties)).toEqual(found(/var\((--chatplan-[\w-]+)/g));
  const rowStates = ["pending", "current", "blocked", "done", "checked", "failed", "skipped"];
  expect(names(element.cssParts)).toEqual(
    new Set([...found(/part="([\w-]+)/g), ...rowStates, "dropped", "removed"]),
  );
  for (const { name } of [...element.cssParts, ...element.cssProperties, ...element.slots, ...element.events])
    expect(reference).toContain(`\`${name}\``);
});
