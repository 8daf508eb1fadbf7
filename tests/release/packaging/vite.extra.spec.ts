import { join } from "node:path";
import { serveSite } from "../../support/site.js";
import { test as base, expect, expectWorkingPanel, INSTALL_MS } from "./consumer.js";

const test = base.extend({
  app: [
    async ({ consumer }, use) => use(await consumer.install("tests/release/packaging/app")),
    { scope: "worker", timeout: INSTALL_MS },
  ],
});

const tool = (name, ...args) => [`node_modules/.bin/${name}`, ...args];

test("a Vite build under a base path finds plan.wasm, with React 18", async ({ consumer, app, page }) => {
  await consumer.run(app, tool("vite", "build", "--base", "/shop/"));
  const site = await serveSite({ folders: { "/shop/": join(app, "dist") } });
  await page.goto(`${site.url}/shop/index.html`);
  await expectWorkingPanel(page);
  await expect(page.locator("chatplan-panel")).toHaveClass("side");
  await site.close();
});

test("Vite's development server finds it too", async ({ consumer, app, page }) => {
  await page.goto(await consumer.serve(app, tool("vite", "--host", "127.0.0.1", "--port", "0")));
  await expectWorkingPanel(page);
});

test("publint and attw find nothing wrong with the tarball", async ({ consumer, app }) => {
  expect(await consumer.run(app, tool("publint", consumer.tarball, "--strict"))).toContain("All good");
  const assets = ["--exclude-entrypoints", "plan.wasm"];
  await consumer.run(
    app,
    tool("attw", consumer.tarball, "--profile", "esm-only", "--no-definitely-typed", ...assets),
  );
});
