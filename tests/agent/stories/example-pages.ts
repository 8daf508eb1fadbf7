// The examples that have a page, in Chromium. The test gives `app`, which has their frameworks.

import { join } from "node:path";
import type { Page } from "@playwright/test";
import { serveSite } from "../../support/site.js";
import { ASK, add, begin, expect, results, told } from "../fixtures.js";
import { openaiModel } from "../stacks/ai-sdk.js";
import { buildAgent, RunningAgent } from "../stacks/cloudflare.js";
import { expectSteps, playTemplateStory, send, stepsIn } from "./template-story.js";

const DONE = { text: "Done." };

export function assistantUiCases(test) {
  test("every request has the app's system prompt, and regenerate and edit rewind", async ({
    app,
    model,
    page,
  }) => {
    const folder = await app.copy("web/examples/assistant-ui");
    await app.buildPage(join(folder, "page.tsx"), join(folder, "public"));
    const route = (await app.load("web/examples/assistant-ui/route.ts")).chatRoute(
      openaiModel(model),
      async () => true,
    );
    const site = await serveSite({ folders: { "/app/": join(folder, "public") } });
    await page.route("**/api/chat", async (intercepted) => {
      const response = await route(
        new Request(site.url, { method: "POST", body: intercepted.request().postData() }),
      );
      await intercepted.fulfill({ contentType: "text/event-stream", body: await response.text() });
    });
    await page.goto(`${site.url}/app/index.html`);

    model.play([{ calls: [begin("Book")] }, DONE, { text: "Later." }]);
    await send(page, "Plan a trip");
    await expect(page.getByText("Later.")).toBeVisible();
    await expectSteps(page, ["Book: in_progress"]);

    await page.getByRole("textbox", { name: "Add a task" }).fill("Feed the cat");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("checkbox", { name: "Feed the cat" })).toBeVisible();
    model.play([{ calls: [add("Pack")] }, ASK]);
    await page.getByRole("button", { name: "Regenerate" }).click();
    await expect(page.getByText(ASK.text)).toBeVisible();
    await expectSteps(page, ["Pack: pending"]);
    expect(told(model.requests[3]).join()).toContain("Feed the cat");

    model.play([{ calls: [add("Stay home")] }, { text: "Anything else?" }]);
    await page.getByRole("button", { name: "Edit", exact: true }).click();
    await send(page, "Never mind");
    await expect(page.getByText("Anything else?")).toBeVisible();
    await expectSteps(page, ["Stay home: pending"]);
    expect(model.requests.map(({ system }) => system)).toEqual(
      Array(7).fill(expect.stringMatching(/travel agent[\s\S]*todo_write/)),
    );

    const chatId = await page.locator("chatplan-panel").evaluate(({ plan }) => plan.chatId);
    const headsOfAna = () =>
      page.evaluate(async () => {
        const { createPlans } = await import("/dist/chatplan.js");
        return (await createPlans({ account: "ana" }).list()).map((plan) => plan.chatId);
      });
    expect(await headsOfAna()).toEqual([chatId]);
    await page.getByRole("button", { name: "Delete the chat" }).click();
    await expect.poll(headsOfAna).toEqual([]);
    await expect(page.getByText("Anything else?")).toHaveCount(0);
    await site.close();
  });
}

export function cloudflareCases(base) {
  const test = base.extend({
    agent: async ({ app }, use, { testId }) => {
      const agent = new RunningAgent(await buildAgent(app), join(app.folder, testId));
      await use(agent);
      await agent.kill();
    },
  });

  // Playwright ends the fixtures in reverse, and a page that outlives its server logs errors.
  test.afterEach(({ page }) => page.goto("about:blank"));

  async function messagesUrl(page: Page): Promise<string> {
    const chatId = await (await page.request.get(new URL("/api/me", page.url()).href)).text();
    return new URL(`/agents/chat-agent/${chatId}/get-messages`, page.url()).href;
  }

  test("the README's agent and page keep, steer, store and clear a plan", async ({ agent, context }) => {
    await playTemplateStory(context, { url: await agent.start(), answer: (move) => agent.answer(move) });
  });

  test("nobody else reaches a chat, and an agent takes no other chat's plan", async ({ agent, page }) => {
    await page.goto(await agent.start());
    await page.getByRole("textbox", { name: "Message" }).waitFor();
    const messages = await messagesUrl(page);
    expect((await fetch(messages, { headers: { cookie: "session=another" } })).status).toBe(403);
    const misaddressed = new URL("v1/chats/another/sync", messages).href;
    expect((await page.request.post(misaddressed, { data: "{}" })).status()).toBe(503);
    await expect.poll(() => agent.log).toContain("url like /agents/chat-agent/{id}");
  });

  test("the agent's own routes stay its own, and only Clear deletes the plan", async ({ agent, page }) => {
    await page.goto(await agent.start());
    await send(page, "Plan a trip");
    await agent.answer({ calls: [add("Book")] });
    await agent.answer(ASK);
    await expect(page.getByText(ASK.text)).toBeVisible();
    const ask = async (route: string) =>
      (await page.request.get(new URL(route, await messagesUrl(page)).href)).text();
    expect(await ask("reset")).toBe("The turn is reset.");
    expect(await ask("no-agent")).toContain("takes an AIChatAgent first");
    expect(await ask("no-authorize")).toContain("needs authorize");

    await send(page, "What is left?");
    await agent.answer({ calls: [{ name: "todo_list" }] });
    expect(results(await agent.answer(ASK)).at(-1)).toContain("Book");
  });

  test("a tool that runs in the page is answered there, and recorded", async ({ agent, page }) => {
    await page.goto(await agent.start());
    await send(page, "What time is it here?");
    await agent.answer({ calls: [begin("Look it up"), { name: "timezone" }] });
    const zone = await page.evaluate(() => Intl.DateTimeFormat().resolvedOptions().timeZone);
    expect(results(await agent.answer(ASK)).at(-1)).toBe(zone);
    await expect.poll(() => stepsIn(page)).toMatchObject([{ work: [{ tool: "timezone", runs: 1 }] }]);
  });

  test("Clear in the middle of an answer leaves nothing for the next chat", async ({ agent, page }) => {
    await page.goto(await agent.start());
    await send(page, "Plan a trip");
    await agent.answer({ calls: [begin("Book")] });
    await expectSteps(page, ["Book: in_progress"]);
    async function pause() {
      await page.getByRole("button", { name: "Clear" }).click();
      await expect.poll(async () => (await agent.requests())[1].aborted).toBe(true);
    }
    await agent.answer({ calls: [add("Half")], pause });
    await expect(page.locator("chatplan-panel")).toBeHidden();

    await send(page, "Start again");
    await agent.answer({ calls: [add("Rest")] });
    expect(told(await agent.answer(ASK))).toEqual(["Start again"]);
    await expectSteps(page, ["Rest: pending"]);
  });

  test("a turn outlives a reload, its reminder outlives a restart, and regenerate rewinds", async ({
    agent,
    page,
  }) => {
    const url = await agent.start();
    const stored = async () => (await page.request.get(await messagesUrl(page))).text();
    await page.goto(url);
    await send(page, "Plan a trip");
    await agent.answer({ calls: [begin("Book")] });
    const pause = () => page.reload().then(() => expect(page.getByText("Booked,")).toBeVisible());
    await agent.answer({ text: "Booked, I think.", pause });
    const reminded = told(await agent.answer({ text: "Later." }));
    expect(reminded).toEqual(["Plan a trip", expect.stringContaining("Book")]);
    await expect(page.locator("p.assistant")).toHaveText("Booked, I think. Later.");
    await expect.poll(stored).toContain("Later.");

    await page.goto("about:blank");
    await page.goto(await agent.start());
    await send(page, "Pack too");
    expect(told(await agent.answer({ calls: [add("Pack")] }))).toEqual([...reminded, "Pack too"]);
    await agent.answer(ASK);
    await expectSteps(page, ["Book: in_progress", "Pack: pending"]);
    await expect.poll(stored).toContain(ASK.text);

    await page.getByRole("button", { name: "Regenerate" }).click();
    await agent.answer({ calls: [add("Rest")] });
    await agent.answer(ASK);
    await expectSteps(page, ["Book: in_progress", "Rest: pending"]);
  });

  test("Stop hangs up on the model, and the next message works", async ({ agent, page }) => {
    await page.goto(await agent.start());
    await send(page, "Plan a trip");
    await agent.answer({ calls: [begin("Book")] });
    async function pause() {
      await expect(page.getByText("Adding one.")).toBeVisible();
      await page.getByRole("button", { name: "Stop" }).click();
      await expect.poll(async () => (await agent.requests())[1].aborted).toBe(true);
    }
    await agent.answer({ text: "Adding one.", calls: [add("Half")], pause });
    await send(page, "Forget that");
    await agent.answer({ calls: [{ name: "todo_list" }] });
    await agent.answer({ text: "Forgotten." });
    await expect(page.getByText("Forgotten.")).toBeVisible();
    await expectSteps(page, ["Book: in_progress"]);
  });
}
