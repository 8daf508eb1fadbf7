// A page with no bundler and no npm package, which gets all that it needs from `chatplan serve`.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Chat } from "./support/chat.js";
import { test as base, expect } from "./support/fixtures.js";

const PAGE = readFileSync(new URL("apps/no-bundler.html", import.meta.url), "utf8");

/** `app` is the address of another origin, which has only the page and its session. */
const test = base.extend<{ app: string }>({
  chat: ({ server }, use) => use(new Chat(server, "demo")),
  app: async ({ chat }, use) => {
    const session = JSON.stringify({ account: "ada", token: await chat.token(["user"]) });
    const page = PAGE.replaceAll("https://plans.example.com", chat.server.url);
    const app = createServer((request, response) => {
      if (request.url?.startsWith("/session")) response.end(session);
      else response.setHeader("content-type", "text/html").end(page);
    });
    await once(app.listen(0, "127.0.0.1"), "listening");
    await use(`http://127.0.0.1:${(app.address() as AddressInfo).port}`);
    app.close().closeAllConnections();
  },
});

test.use({ alone: true });

test("a page of another origin loads the panel and the engine, and follows a plan", async ({
  app,
  chat,
  page,
}) => {
  const engine = page.waitForResponse(`${chat.server.url}/assets/plan.wasm`);
  await page.goto(app);
  await chat.write("Fix login", "Reproduce it");
  await expect(page.getByText("Reproduce it").first()).toBeVisible();

  await page.getByRole("textbox", { name: "Add a task" }).fill("Tell support");
  await page.keyboard.press("Enter");
  await expect.poll(() => chat.outline()).toContain("Tell support");
  expect((await engine).headers()).toMatchObject({
    "content-type": "application/wasm",
    "content-encoding": "gzip",
  });

  await page.reload();
  await expect(page.getByText("Tell support").first()).toBeVisible();
  await expect.poll(() => chat.server.log).toContain('"route":"/assets/{file}","status":304');
});
