// What a user does in a chat that has the docked panel above its composer, told through an example's own page.

import { type BrowserContext, expect, type Page } from "@playwright/test";
import { begin, results } from "../fixtures.js";
import type { Model, Move } from "../model-server.js";
import type { Prompt } from "../wire/wire.js";

export interface Template {
  /** The page of one chat. Its user is the cookie `session`. */
  url: string;
  /** Waits for the model's next request, answers it, and gives it. */
  answer(move: Move): Promise<Prompt>;
}

/** Lets a test answer the scripted model's requests one by one. */
export function answererOf(model: Model): Template["answer"] {
  const waiting: ((move: Move) => Prompt)[] = [];
  model.play(
    (request) =>
      new Promise((play) => {
        waiting.push((move) => {
          play(move);
          return request;
        });
      }),
  );
  return async (move) => {
    await expect.poll(() => waiting.length).toBe(1);
    return waiting.shift()(move);
  };
}

export async function send(page: Page, text: string) {
  await page.getByRole("textbox", { name: "Message" }).first().fill(text);
  await page.getByRole("button", { name: "Send", exact: true }).first().click();
}

export const stepsIn = (page: Page) =>
  page
    .locator("chatplan-panel")
    .evaluate(({ plan }) => plan?.snapshot().groups.flatMap(({ todos }) => todos) ?? []);

export const expectSteps = (page: Page, lines: string[]) =>
  expect
    .poll(async () => (await stepsIn(page)).map(({ title, status }) => `${title}: ${status}`))
    .toEqual(lines);

const expectStatus = (page: Page, status: object) =>
  expect
    .poll(() => page.locator("chatplan-panel").evaluate(({ plan }) => plan?.status()))
    .toMatchObject(status);

export async function playTemplateStory(context: BrowserContext, { url, answer }: Template): Promise<void> {
  const page = await context.newPage();
  const complaints: string[] = [];
  page.on("pageerror", ({ message }) => complaints.push(message));
  // A chat that the server does not know yet is refused, and the browser logs that.
  page.on(
    "console",
    (line) => line.type() === "error" && !line.text().includes("403") && complaints.push(line.text()),
  );
  const panel = page.locator("chatplan-panel");
  const row = (name: string) => panel.getByRole("checkbox", { name });
  const press = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();
  async function visitAs(user: string) {
    await page.goto("about:blank");
    await context.addCookies([{ name: "session", value: user, url: new URL(url).origin }]);
    await page.goto(url);
    await expect(page.getByRole("textbox", { name: "Message" })).toBeVisible();
  }
  async function choose(title: string, action: string) {
    await row(title).hover();
    await press(`Actions: ${title}`);
    await panel.getByRole("menuitem", { name: action }).click();
  }
  async function update(title: string, status: string, next?: string) {
    const idOf = async (wanted?: string) => (await stepsIn(page)).find((step) => step.title === wanted)?.id;
    return { name: "todo_update", args: { id: await idOf(title), status, next: await idOf(next) } };
  }
  async function conclude(text: string): Promise<Prompt> {
    const request = await answer({ text });
    await expect(page.getByText(text)).toBeVisible();
    await expectStatus(page, { activity: expect.stringMatching(/idle|waiting/) });
    return request;
  }

  await visitAs("alice");
  await expect(panel).toBeHidden();
  await send(page, "Release it");
  const first = await answer({ calls: [begin("Build", "Ship", "Announce")] });
  expect([first.tools, first.system]).toEqual([
    expect.arrayContaining(["deploy", "todo_write"]),
    expect.stringContaining("todo_write"),
  ]);
  await expect(row("Announce")).toBeVisible();
  await expect(page.getByRole("textbox")).toHaveCount(1);

  await choose("Announce", "Remove");
  await choose("Ship", "Ask me first");
  await expect.poll(async () => (await stepsIn(page)).map(({ held }) => held)).toEqual([undefined, true]);
  await expectStatus(page, { unsent: 0 });
  await answer({ calls: [await update("Build", "done", "Ship"), { name: "deploy" }] });
  expect(results(await conclude("Shipping waits for you.")).at(-1)).toMatch(/^Not run/);
  await expect(page.locator("p.assistant")).toHaveText("Shipping waits for you.");

  await press("Approve");
  await answer({ calls: [await update("Ship", "in_progress"), { name: "deploy" }] });
  expect(results(await conclude("Is it live?")).at(-1)).toBe("Deployed.");
  await expect(page.locator("p.user")).toHaveCount(2);
  await expect(page.locator("p.assistant").last()).toHaveText("[deploy] Is it live?");

  await choose("Build", "Send back");
  await page.keyboard.type("Use the new logo\n");
  await expect(page.locator("p.user")).toHaveCount(3);
  expect(JSON.stringify(await conclude("Which logo?"))).toContain("Use the new logo");

  await page.reload();
  await expect(page.getByText("Which logo?")).toBeVisible();
  await expectSteps(page, ["Build: pending", "Ship: in_progress"]);
  await press("Regenerate");
  await answer({ calls: [begin("Build", "Ship", "Announce", "Rest")] });
  await conclude("Shall I rest?");
  await expect
    .poll(async () => (await stepsIn(page)).map(({ title }) => title))
    .toEqual(["Build", "Ship", "Rest"]);

  const sync = await page.waitForRequest("**/sync");
  await visitAs("bob");
  expect((await page.request.post(sync.url(), { data: "{}" })).status()).toBe(403);
  await expect(panel).toBeHidden();
  expect(await stepsIn(page)).toEqual([]);

  await visitAs("alice");
  await expect(panel).toContainText("Build");
  await press(/^(Clear|Delete the chat)$/);
  await expect(panel).toBeHidden();
  await visitAs("alice");
  await send(page, "What is left?");
  await answer({ calls: [{ name: "todo_list" }] });
  expect(JSON.stringify((await conclude("Nothing.")).messages)).not.toMatch(/Ship|Rest/);
  expect(await stepsIn(page)).toEqual([]);
  expect(complaints).toEqual([]);
  await page.close();
}
