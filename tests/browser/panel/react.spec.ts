import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { ROOT } from "../../support/site.js";
import { expect, test } from "./stage.js";

const resolveDir = fileURLToPath(new URL(".", import.meta.url));

/** React's development build, which warns of whatever is wrong. */
async function bundle(contents, options) {
  const common = { bundle: true, format: "esm", jsx: "automatic", write: false };
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, ...common, ...options });
  return outputFiles[0].text;
}

const SERVER = `
  import { renderToString } from "react-dom/server";
  import { app } from "./react-app.tsx";
  console.error = (message) => { throw new Error(message); };
  process.stdout.write(renderToString(app));`;

const CLIENT = `
  import { hydrateRoot } from "react-dom/client";
  import { app, plans } from "./react-app.tsx";
  await plans.get("first").user.add({ title: "Stored" });
  window.first = plans.get("first");
  hydrateRoot(document.getElementById("root"), app);`;

test("it renders on the server, hydrates under StrictMode, and follows its props", async ({
  stage,
  page,
  site,
}) => {
  const input = await bundle(SERVER, { external: ["react", "react-dom"] });
  const html = execFileSync(process.execPath, ["--input-type=module"], {
    cwd: ROOT,
    input,
    encoding: "utf8",
  });
  expect(html).toMatch(/not loaded<\/output>.*<chatplan-panel class="side" readonly="">/);

  site.pages["/dist/react-app.js"] = await bundle(CLIENT);
  site.pages["/react"] =
    `${site.pages["/"]}<div id="root">${html}</div><script type="module" src="/dist/react-app.js"></script>`;
  const complaints = [];
  page.on(
    "console",
    (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()),
  );
  await page.goto("/react");
  await expect(stage.row("Stored")).toBeVisible();
  await expect(page.locator("output")).toHaveText("1 in chatplan-panel");
  await expect(stage.input).toHaveCount(0);
  await expect(stage.panel).toHaveJSProperty("toolNames", { run_tests: "Run the tests" });
  await page.evaluate(async () => {
    const { item } = await first.call("todo_add", { title: "Deploy", group: "Ship it" });
    await first.call("todo_remove", { id: item.id });
  });
  await expect(page.getByText("1 dropped in all")).toBeVisible();

  const chat = page.getByRole("textbox", { name: "Chat" });
  await chat.fill("second");
  await stage.input.pressSequentially("One\nTwo\n");
  await expect(page.locator("output")).toHaveText("2 in chatplan-panel");
  await expect(stage.panel).not.toHaveAttribute("readonly");
  await expect(page.getByText("added", { exact: true })).toBeVisible();
  await stage.choose("One", "Edit");
  await stage.field("Note").pressSequentially(`${site.url}/notes\n`);
  await stage.part("link").click();
  await expect(page.locator("i")).toHaveText(`${site.url}/notes`);
  await expect(stage.panel).toHaveAttribute("lang", "en-GB");
  await chat.fill("");
  for (const dropped of ["lang", "title", "steer"]) await expect(stage.panel).not.toHaveAttribute(dropped);
  await expect(stage.panel).toBeHidden();
  await expect(page.locator("output")).toHaveText("not loaded");
  expect(complaints).toEqual([]);
});

test("the hooks alone bring no panel into an app's bundle", async () => {
  const bundled = (entry) => bundle(`export { usePlan } from "${entry}"`, { external: ["react"] });
  expect(await bundled("chatplan/react")).toContain("customElements");
  expect((await bundled("chatplan/react/hooks")).length).toBeLessThan(2000);
});
