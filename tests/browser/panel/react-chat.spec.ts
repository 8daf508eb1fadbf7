// <TasksPanel chat>, against an embedded server. The test plays the chat.

import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { createPlanServer } from "chatplan/server";
import { build } from "esbuild";
import { memoryStore } from "../../servers/embedded/memory-store.js";
import { serveSite } from "../../support/site.js";
import { Stage } from "./stage.js";

const ASK = { role: "user", parts: [] };
const answerWith = (...states) => ({
  role: "assistant",
  parts: states.map((state) => ({ type: "tool-todo_write", state })),
});
const ANSWERED = { id: "chat", messages: [ASK, answerWith()], status: "ready" };
const SERVED = { url: "/api/plans", account: "ana", docked: false };

const test = base.extend({
  app: async ({ page }, use) => {
    const entry = fileURLToPath(new URL("react-chat-app.tsx", import.meta.url));
    const options = { bundle: true, format: "esm", jsx: "automatic", write: false };
    const { outputFiles } = await build({ entryPoints: [entry], ...options });
    const app = { admits: true, paths: [], logged: [] };
    const plans = createPlanServer({ store: memoryStore(), authorize: () => app.admits });
    function api(request) {
      const { pathname } = new URL(request.url);
      app.paths.push(pathname);
      return pathname.startsWith("/api/plans/")
        ? plans.fetch(request)
        : new Response("No such page", { status: 404 });
    }
    const site = await serveSite({ pages: { "/dist/app.js": outputFiles[0].text }, api });
    page.on("console", (line) => line.text().startsWith("TasksPanel") && app.logged.push(line.text()));
    await page.clock.install();
    await page.goto(site.url);
    await page.addScriptTag({ url: "/dist/app.js", type: "module" });
    const write = (chatId, ...titles) =>
      plans
        .get(chatId)
        .call("todo_write", { groups: [{ title: "Trip", todos: titles.map((title) => ({ title })) }] });
    const show = (chat, props = SERVED) => page.evaluate((all) => show(all), { chat, ...props });
    await use(Object.assign(app, { plans, write, show, stage: new Stage(page) }));
    await site.close();
  },
});

const statusOf = (page) => page.locator("chatplan-panel").evaluate(({ plan }) => plan?.status());
const expectLive = (page) => expect.poll(() => statusOf(page)).toMatchObject({ sync: "live", unsent: 0 });

/** No poll or retry comes after this, so whatever syncs was asked for. */
const stopTheClock = async (page) => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);

test("a chat that the server does not know yet shows no denial, rests, and syncs with its first message", async ({
  app,
  page,
}) => {
  app.admits = false;
  await app.show({ ...ANSWERED, messages: [] });
  await expect.poll(() => app.paths.at(-1)).toMatch(/probe$/);
  await expect.poll(() => statusOf(page)).toBeUndefined();
  const asked = app.paths.length;
  await page.clock.runFor(120_000);
  await stopTheClock(page);
  expect(app.paths).toHaveLength(asked);

  await app.show({ ...ANSWERED, messages: [ASK], status: "submitted" });
  await expect.poll(() => app.paths.length).toBe(asked + 2);
  await expect(app.stage.part("denied")).toHaveCount(0);

  app.admits = true;
  await app.show({ ...ANSWERED, messages: [ASK, answerWith("input-streaming")], status: "streaming" });
  await expectLive(page);
  await app.write("chat", "Book");
  await app.show({ ...ANSWERED, messages: [ASK, answerWith("output-available")], status: "streaming" });
  await expect(app.stage.row("Book")).toBeVisible();
  expect(app.logged).toEqual([]);
});

test("steering is on, and Continue is a message that waits for the chat to be free", async ({
  app,
  page,
}) => {
  const sent = () => page.evaluate(() => sent);
  await app.write("chat", "Book");
  await app.show(ANSWERED);
  await app.stage.button("Continue").click();
  await expect.poll(sent).toEqual(["Please continue with the plan."]);

  async function pressWhileBusy() {
    await app.show({ ...ANSWERED, status: "streaming" });
    await page.evaluate(() => {
      window.heard = new Promise((resolve) => addEventListener("chatplan-continue", () => resolve()));
    });
    await app.stage.button("Continue").click();
    await page.evaluate(() => heard);
  }
  await pressWhileBusy();
  expect(await sent()).toHaveLength(1);
  await app.show(ANSWERED);
  await expect.poll(sent).toHaveLength(2);

  // The turn that was starting has heard of it.
  await pressWhileBusy();
  for (const activity of ["working", "idle"]) {
    app.plans.get("chat").setActivity(activity);
    await expect.poll(() => statusOf(page)).toMatchObject({ activity });
  }
  await app.show(ANSWERED);
  expect(await sent()).toHaveLength(2);
});

test("it follows the chat and the account, and never draws an earlier account's plan", async ({
  app,
  page,
}) => {
  await app.write("chat", "Book");
  await app.write("other", "Pack");
  await app.show(ANSWERED, { ...SERVED, account: null });
  await expect(app.stage.part("panel")).toBeVisible();
  expect(app.paths).toEqual([]);
  await app.show(ANSWERED);
  await expect(app.stage.row("Book")).toBeVisible();
  await app.show({ ...ANSWERED, id: "other" });
  await expect(app.stage.row("Pack")).toBeVisible();

  app.admits = false;
  const shownAtOnce = await page.evaluate(
    (props) => {
      show(props);
      return document.querySelector("chatplan-panel").plan?.snapshot().groups ?? [];
    },
    { ...SERVED, account: "bo", chat: { ...ANSWERED, id: "other" } },
  );
  expect(shownAtOnce).toEqual([]);
  await expect(app.stage.part("denied")).toContainText("access");
  expect(app.logged).toEqual([expect.stringContaining("no role")]);

  app.admits = true;
  await app.show({ ...ANSWERED, id: "other" });
  await expect(app.stage.row("Pack")).toBeVisible();
  await expectLive(page);
});

test("the chat of useAgentChat is its agent's name, which {id} puts in the address", async ({ app }) => {
  await app.write("ana@example.com", "Book");
  const id = 'https://app.example/agents/chat-agent/ana@example.com|[["chat-agent","ana@example.com"]]';
  await app.show({ ...ANSWERED, id }, { ...SERVED, url: "/api/plans/{id}" });
  await expect(app.stage.row("Book")).toBeVisible();
  expect(app.paths[0]).toBe("/api/plans/ana@example.com/v1/chats/ana%40example.com/sync");

  await app.show({ ...ANSWERED, id: "../a\\b?$&" }, { ...SERVED, url: "/api/plans/{id}" });
  await expect
    .poll(() => app.paths)
    .toContain("/api/plans/..%2Fa%5Cb%3F$&/v1/chats/..%2Fa%5Cb%3F%24%26/sync");
});

test("an app can bring its own plan, and its own Continue", async ({ app, page }) => {
  await page.evaluate(async (chat) => {
    const plan = createPlans().get("local");
    await plan.call("todo_add", { title: "Book", group: "Trip" });
    show({ chat, plan, onContinue: ({ reason }) => sent.push(reason) });
  }, ANSWERED);
  await app.stage.button("Continue").click();
  await expect.poll(() => page.evaluate(() => sent)).toEqual(["continue"]);
  expect(app.paths).toEqual([]);
});

test("with a chat it is docked, unless the app says otherwise", async ({ app, page }) => {
  await app.write("chat", "Book");
  const { docked: _, ...usual } = SERVED;
  await app.show(ANSWERED, usual);
  await expect(app.stage.panel).toHaveAttribute("docked");
  // What the server has when the page arrives is no change.
  await expect(app.stage.part("header")).toContainText("Book");
  await expectLive(page);
  await expect(app.stage.row("Book")).toHaveCount(0);
  await app.show(ANSWERED, { ...usual, compact: true });
  await expect(app.stage.panel).not.toHaveAttribute("docked");
});

test("a mistake in the set-up is named", async ({ app, page }) => {
  const mistakes = [
    [undefined, {}, "or else a plan"],
    [ANSWERED, { account: "ana" }, "needs url"],
    [ANSWERED, { url: "/api/plans" }, "needs account"],
    [ANSWERED, { ...SERVED, account: "" }, "`account` is the id"],
    [{ messages: [] }, SERVED, "has no id, status"],
    [undefined, SERVED, "Pass what useChat or useAgentChat gives"],
    [ANSWERED, { ...SERVED, plan: null }, "a plan, or else url and account"],
  ];
  for (const [chat, props, words] of mistakes) {
    await app.show(chat, { ...props, key: words });
    await expect(page.locator("output")).toContainText(words);
  }

  await app.show(ANSWERED, { ...SERVED, url: "/api/plan" });
  await expect
    .poll(() => app.logged)
    .toEqual([expect.stringMatching(/404: Is `sync.url` that of a chatplan server/)]);
});
