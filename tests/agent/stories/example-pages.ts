// The examples that have a page, in Chromium. The test gives `app`, which has their frameworks.

import { join } from "node:path";
import type { Page } from "@playwright/test";
import { byCookie, expectAccountsApart } from "../../support/accounts.js";
import { serveSite } from "../../support/site.js";
import { ASK, add, begin, expect, results, told } from "../fixtures.js";
import { openaiModel } from "../stacks/ai-sdk.js";
import { buildAgent, RunningAgent } from "../stacks/cloudflare.js";

const DONE = { text: "Done." };

const stepsIn = (page: Page) =>
  page.locator("chatplan-panel").evaluate(({ plan }) => plan.snapshot().groups.flatMap(({ todos }) => todos));

const expectSteps = (page: Page, lines: string[]) =>
  expect
    .poll(async () => (await stepsIn(page)).map(({ title, status }) => `${title}: ${status}`))
    .toEqual(lines);

async function send(page: Page, text: string) {
  await page.getByRole("textbox", { name: "Message" }).first().fill(text);
  await page.getByRole("button", { name: "Send" }).first().click();
}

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

  const update = (args: object) => ({ name: "todo_update", args });

  async function messagesUrl(page: Page): Promise<string> {
    const chatId = await page.locator("chatplan-panel").evaluate(({ plan }) => plan.chatId);
    return new URL(`/agents/chat-agent/${chatId}/get-messages`, page.url()).href;
  }

  test("each visitor has a chat of their own, which nobody else can reach", async ({ agent, page }) => {
    const url = await agent.start();
    await page.goto(url);
    const asStranger = await fetch(await messagesUrl(page), { headers: { cookie: "session=another" } });
    expect(asStranger.status).toBe(403);
    await page.goto("about:blank");
    await expectAccountsApart(page, { visitAs: byCookie(url), syncs: true });
  });

  test("a hold stops the agent's tool, and Approve carries on", async ({ agent, page }) => {
    const panel = page.locator("chatplan-panel");
    await page.goto(await agent.start());
    await send(page, "Release it");
    await agent.answer({ calls: [begin("Build", "Ship")] });
    await expectSteps(page, ["Build: in_progress", "Ship: pending"]);
    const [build, ship] = (await stepsIn(page)).map(({ id }) => id);
    await panel.evaluate(({ plan }, id) => plan.steer.hold(id), ship);
    await expect.poll(() => panel.evaluate(({ plan }) => plan.status().unsent)).toBe(0);
    await agent.answer({ calls: [update({ id: build, status: "done", next: ship }), { name: "deploy" }] });
    await agent.answer({ text: "Shipping waits for you." });
    await expectSteps(page, ["Build: done", "Ship: pending"]);
    await expect.poll(() => panel.evaluate(({ plan }) => plan.status().activity)).toBe("idle");

    await page.getByRole("button", { name: "Approve", exact: true }).click();
    await expect(page.locator("p.user")).toHaveCount(2);
    await expect.poll(() => panel.evaluate(({ plan }) => plan.status().unsent)).toBe(0);
    await agent.answer({ calls: [update({ id: ship, status: "in_progress" }), { name: "deploy" }] });
    await agent.answer({ calls: [update({ id: ship, status: "done" })] });
    const last = await agent.answer({ text: "It is live." });

    await expectSteps(page, ["Build: done", "Ship: done"]);
    const deploys = results(last).filter((text) => /^(Not run|Deployed)\./.test(text));
    expect(deploys).toEqual([expect.stringMatching(/^Not run/), "Deployed."]);
    const records = (await stepsIn(page)).map(({ work }) => work);
    expect(records).toEqual([undefined, [{ tool: "deploy", runs: 1, failures: 0 }]]);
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
