// web/examples/go, on PostgreSQL, with the user's cookie in Chromium.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { byCookie, expectAccountsApart } from "../support/accounts.js";
import { test as base, expect } from "../support/fixtures.js";
import { Postgres } from "../support/postgres.js";
import { run } from "../support/run.js";
import { ROOT } from "../support/site.js";

const EXAMPLE = join(ROOT, "web/examples/go");

/** `app` is the running example's address. The session "owner" has the chat "trip". */
const test = base.extend<{ app: string }>({
  app: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use, info) => {
      const program = info.outputPath("app");
      await run(ROOT, ["go", "build", "-o", program, EXAMPLE]);
      const postgres = await Postgres.start();
      const database = await postgres.createDatabase();
      await postgres.sql(
        database,
        `${readFileSync(join(EXAMPLE, "schema.sql"), "utf8")}
        INSERT INTO sessions VALUES ('owner', '1'), ('stranger', '2'); INSERT INTO chats VALUES ('trip', '1');
        INSERT INTO sessions VALUES ('alice', 'a'), ('bob', 'b'); INSERT INTO chats VALUES ('alice', 'a'), ('bob', 'b')`,
      );
      // It runs away from the checkout, so the page gets only what the program has embedded.
      const env = { DATABASE_URL: database, ADDR: "127.0.0.1:0" };
      const child = spawn(program, { cwd: info.outputDir, env });
      const closed = once(child, "close");
      const [line] = await once(createInterface(child.stderr), "line");
      expect(line).toContain("listening on ");
      await use(line.split("listening on ")[1]);
      child.kill();
      await closed;
      await postgres.destroy();
    },
    { timeout: 300_000 },
  ],
});

test("the owner's edit wakes the agent, and no other user or origin gets the plan", async ({
  app,
  page,
  browser,
}) => {
  await page.context().addCookies([{ name: "session", value: "owner", url: app }]);
  await page.goto(`${app}/?chat=trip`);
  await page.getByRole("textbox", { name: "Add a task" }).fill("Buy a map");
  await page.keyboard.press("Enter");
  await expect
    .poll(() => page.locator("chatplan-panel").evaluate((panel) => panel.plan.snapshot().todos))
    .toMatchObject([{ title: "Buy a map", status: "done", agentNote: "Done by the Go app" }]);

  const stranger = await browser.newPage();
  await stranger.context().addCookies([{ name: "session", value: "stranger", url: app }]);
  await stranger.goto(`${app}/?chat=trip`);
  await expect
    .poll(() => stranger.locator("chatplan-panel").evaluate((panel) => panel.plan.status().sync))
    .toBe("denied");
  await stranger.close();

  const sync = `${app}/api/plans/v1/chats/trip/sync`;
  const trySocket = () =>
    page.evaluate((url) => {
      const socket = new WebSocket(url.replace("http", "ws"), "chatplan.v1");
      return new Promise((resolve) => {
        socket.onopen = socket.onerror = ({ type }) => resolve(type);
      });
    }, sync);
  const tryPost = async () => {
    const answered = page.waitForResponse(sync);
    await page.evaluate((url) => {
      const body = '{"type":"hello","format":3,"client":"device","secret":"hidden"}';
      const form = Object.assign(document.createElement("form"), {
        action: url,
        method: "POST",
        enctype: "text/plain",
      });
      // A form writes name=value, which this turns into a member that the engine ignores.
      form.append(
        Object.assign(document.createElement("input"), { name: `${body.slice(0, -1)},"x":"`, value: '"}' }),
      );
      document.body.appendChild(form).submit();
    }, sync);
    return (await answered).status();
  };
  expect([await trySocket(), await tryPost()]).toEqual(["open", 200]);
  // The tests' own site has another port, so it is another origin whose requests still carry the cookie.
  await page.goto("/");
  expect([await trySocket(), await tryPost()]).toEqual(["error", 403]);
});

test("two accounts stay apart, and a deleted chat's plan leaves the page though its row is gone", async ({
  app,
  page,
}) => {
  const deletion = await fetch(`${app}/api/chats/alice`, {
    method: "DELETE",
    headers: { cookie: "session=bob" },
  });
  expect(deletion.status).toBe(403);
  await expectAccountsApart(page, {
    visitAs: (user, tab) => byCookie(`${app}/?chat=${user}`)(user, tab),
    syncs: true,
  });
});
