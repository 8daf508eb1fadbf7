// The examples in which the plan lives in the app's own backend, from the tarball and with no Go.

import type { Page } from "@playwright/test";
import { startModel } from "../../agent/model-server.js";
import { databaseOfChatApp } from "../../agent/stacks/chat-app.js";
import { answererOf, playTemplateStory } from "../../agent/stories/template-story.js";
import { byCookie, expectAccountsApart } from "../../support/accounts.js";
import { Postgres } from "../../support/postgres.js";
import { expect, INSTALL_MS, test } from "./consumer.js";

const step = (page: Page, name: string) => page.getByRole("checkbox", { name });

async function runAgent(page: Page): Promise<string> {
  const answer = page.waitForResponse("**/api/chats/*");
  await page.getByRole("button", { name: "Run the agent" }).click();
  return (await answer).text();
}

/** `start` runs the app, and `stop` kills it. A new port is a new origin, whose page has only the cookie. */
async function expectRemovalToOutliveRestart(
  page: Page,
  start: () => Promise<string>,
  stop: () => Promise<void>,
) {
  const status = () => page.locator("chatplan-panel").evaluate(({ plan }) => plan?.status());
  await page.goto(await start());
  await expect.poll(status).toMatchObject({ sync: "live" });
  await runAgent(page);
  await step(page, "Rent a car").hover();
  await page.getByRole("button", { name: /Remove.*Rent a car/ }).click();
  await expect(step(page, "Rent a car")).toBeHidden();
  await expect.poll(status).toMatchObject({ sync: "live", unsent: 0 });
  const chatId = await page.locator("chatplan-panel").evaluate(({ plan }) => plan.chatId);

  await page.goto("about:blank");
  await stop();
  const url = await start();
  await page.goto(url);
  await expect(step(page, "Book the train")).toBeVisible();
  expect(await runAgent(page)).toMatch(/removed.*Rent a car|Rent a car.*removed/i);
  await expect(step(page, "Rent a car")).toBeHidden();

  const sync = `${url}/api/plans/v1/chats/${chatId}/sync`;
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  const statusWith = async (headers: HeadersInit) =>
    (await fetch(sync, { method: "POST", body: "{", headers })).status;
  expect(await statusWith({ cookie }), "the owner gets as far as the frame").toBe(400);
  expect(await statusWith({ cookie, origin: "https://evil.example" })).toBe(403);
  expect(await statusWith({ cookie: "session=another" })).toBe(403);
  for (const method of ["POST", "DELETE"]) {
    const response = await fetch(`${url}/api/chats/${chatId}`, {
      method,
      headers: { cookie: "session=another" },
    });
    expect(response.status, `a stranger's ${method}`).toBe(403);
  }

  await page.goto("about:blank");
  await expectAccountsApart(page, { visitAs: byCookie(url), syncs: true });
}

test("the Worker example passes wrangler's dry run, runs, keeps a removed step out and accounts apart", async ({
  consumer,
  page,
}) => {
  test.setTimeout(INSTALL_MS);
  const app = await consumer.install("web/examples/worker");
  // The banner would look for a newer wrangler.
  const env = {
    WRANGLER_HIDE_BANNER: "true",
    WRANGLER_SEND_METRICS: "false",
    XDG_CONFIG_HOME: consumer.folder,
  };
  expect(await consumer.run(app, ["npm", "run", "check"], env)).toContain("--dry-run: exiting now");
  const dev = ["npm", "run", "dev", "--", "--port", "0", "--inspector-port", "0"];
  await expectRemovalToOutliveRestart(
    page,
    () => consumer.serve(app, dev, env),
    () => consumer.stop(),
  );
});

test("the Next.js example builds, and keeps its plan in PostgreSQL with no socket", async ({
  consumer,
  context,
}) => {
  test.setTimeout(INSTALL_MS);
  const app = await consumer.install("web/examples/next-postgres");
  await consumer.run(app, ["npm", "run", "build"]);
  const [postgres, model] = [await Postgres.start(), await startModel()];
  try {
    const env = { DATABASE_URL: await databaseOfChatApp(postgres), MODEL_URL: model.url };
    const sockets: string[] = [];
    context.on("page", (page) => page.on("websocket", (socket) => sockets.push(socket.url())));
    const url = await consumer.serve(app, ["npm", "start", "--", "--port", "0"], env);
    await playTemplateStory(context, { url: `${url}/?chat=trip`, answer: answererOf(model) });
    expect([sockets, model.rejections]).toEqual([[], []]);
  } finally {
    await consumer.stop();
    await model.close();
    await postgres.destroy();
  }
});
