import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { byLocalStorage, expectAccountsApart } from "../../support/accounts.js";
import { launchOptions } from "../../support/chromium.js";
import { serveSite } from "../../support/site.js";
import { test as base, expect, expectWorkingPanel, INSTALL_MS } from "./consumer.js";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "connect-src 'self'",
  "require-trusted-types-for 'script'",
  "trusted-types lit-html",
].join("; ");

const pageWith = (script) =>
  `<!doctype html><title>App</title><chatplan-panel></chatplan-panel><script type="module" src="${script}"></script>`;

const PAGES = {
  "/blank": '<!doctype html><html lang="en"><title>Blank</title>',
  "/strict": pageWith("/strict.js"),
  "/strict.js": `
    import { createPlans } from "/node_modules/chatplan/web/dist/chatplan.js";
    import "/node_modules/chatplan/web/dist/panel.js";
    document.querySelector("chatplan-panel").plan = createPlans().get("chat");`,
  "/bundled": pageWith("/bundle.js"),
  "/favicon.ico": "",
};

const test = base.extend({
  app: [
    async ({ consumer }, use) => use(await consumer.install("web/examples/html", { locked: false })),
    { scope: "worker", timeout: INSTALL_MS },
  ],
  serve: async ({ app }, use) => {
    const sites = [];
    await use(async (headers) => {
      sites.push(await serveSite({ folders: { "/": app }, pages: PAGES, headers }));
      return sites.at(-1).url;
    });
    for (const site of sites) await site.close();
  },
});

// Only this name is mapped, to the test's own server. Browsers count localhost as secure, and not this.
const args = ["--host-resolver-rules=MAP chat.test 127.0.0.1", "--no-proxy-server"];
test.use({ launchOptions: launchOptions(...args) });

test("the tarball installs with no Go, scripts or dependencies, and every entry loads in Node", async ({
  consumer,
  app,
}) => {
  await expect(consumer.run(app, ["go", "version"])).rejects.toThrow("ENOENT");
  const manifest = JSON.parse(await readFile(join(app, "node_modules/chatplan/package.json"), "utf8"));
  expect([manifest.scripts, manifest.dependencies]).toEqual([undefined, undefined]);
  const script = `
    const before = new Set(Reflect.ownKeys(globalThis));
    for (const entry of ["panel", "tools", "remote"]) await import("chatplan/" + entry);
    const added = Reflect.ownKeys(globalThis).filter((key) => !before.has(key));
    const { createPlans, memoryStorage } = await import("chatplan");
    const { item } = await createPlans({ storage: memoryStorage() }).get("chat").user.add({ title: "In Node" });
    console.log(item.title, added);`;
  expect(await consumer.run(app, ["node", "--input-type=module", "-e", script])).toBe("In Node []\n");
});

test("the HTML example works on a plain HTTP origin, says why it cannot copy, and adds no globals", async ({
  page,
  serve,
}) => {
  const url = (await serve()).replace("127.0.0.1", "chat.test");
  const globals = () => page.evaluate(() => [window, Symbol].flatMap(Reflect.ownKeys).map(String));
  await page.goto(`${url}/blank`);
  await page.locator("html").click();
  const before = await globals();

  await page.goto(`${url}/index.html`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expectWorkingPanel(page);
  await page.getByRole("button", { name: "Act as the agent" }).click();
  await expect(page.getByRole("checkbox", { name: "Reproduce it" })).toBeVisible();
  expect((await globals()).filter((name) => !before.includes(name))).toEqual([]);

  await page.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect(page.getByText("The browser did not allow copying. Download the plan instead.")).toBeVisible();
  await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Download" }).click()]);
});

test("the HTML example keeps two accounts apart", async ({ page, serve }) => {
  await expectAccountsApart(page, { visitAs: byLocalStorage(`${await serve()}/index.html`) });
});

test("it works, styled, under a strict content security policy", async ({ page, serve }) => {
  await page.goto(`${await serve({ "content-security-policy": POLICY })}/strict`);
  await expectWorkingPanel(page);
  await expect(page.locator("[part=panel]")).toHaveCSS("border-radius", "12px");
  await page.getByTitle("Drag to reorder").click();
  await page.getByRole("button", { name: "Edit: It works" }).click();
  await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Download" }).click()]);
});

test("a bundler that does not find plan.wasm can be told where it is", async ({ app, page, serve }) => {
  const contents = `
    import { createPlans } from "chatplan";
    import "chatplan/panel";
    import wasm from "chatplan/plan.wasm";
    document.querySelector("chatplan-panel").plan = createPlans({ wasm }).get("chat");`;
  const options = { bundle: true, format: "esm", loader: { ".wasm": "file" } };
  await build({ ...options, stdin: { contents, resolveDir: app }, outfile: join(app, "bundle.js") });
  await page.goto(`${await serve()}/bundled`);
  await expectWorkingPanel(page);
});
