import { createServer } from "node:http";
import type { Page } from "@playwright/test";
import { listen } from "../../../web/demo/server/site.js";
import { startModel } from "../../agent/model-server.js";
import { expect, test } from "./fixtures.js";
import { diligent, gate } from "./scripts.js";

const key = "right-key";

for (const [provider, format] of [
  ["OpenAI", "responses"],
  ["OpenAI-compatible", "openai"],
  ["Anthropic", "anthropic"],
]) {
  test(`${provider}: the model skips the removed step and does the added item last`, async ({
    demo,
    model,
  }) => {
    const started: string[] = [];
    const working = gate();
    model.play(diligent(started, working.pause));
    await demo.useModel({ provider, address: model.url, key });
    await demo.send("Write the post");
    await expect(demo.rows("current")).toHaveText("Draft it");

    await demo.addItem("Tell the team");
    await demo.remove("Translate it");
    working.open();
    await demo.expectIdle();
    expect(started).toEqual(["Draft it", "Publish it", "Tell the team"]);

    await expect(demo.panel).toContainText("All done");
    const [first] = model.requests;
    expect(first).toMatchObject({
      format,
      model: "test-model",
      system: expect.stringContaining("todo_write"),
    });
    expect(first.tools).toHaveLength(5);
    expect("anthropic-dangerous-direct-browser-access" in first.headers).toBe(format === "anthropic");
    expect(first.body.cache_control).toEqual(format === "anthropic" ? { type: "ephemeral" } : undefined);
    expect(first.body.store).toBe(format === "responses" ? false : undefined);
    expect(model.rejections).toEqual([]);
  });
}

test("words stream in as text, Stop hangs up, and the chat goes on", async ({ demo, model, page }) => {
  const markup = '<img src="/x" onerror="document.title=1"> <b>bold</b>';
  model.play([{ text: `${markup}${" and more".repeat(20)}`, pause: gate().pause }, { text: "Again." }]);
  await demo.useModel({ address: `${model.url}/chat/completions`, key });
  await demo.send("Hello");
  await expect(demo.log).toContainText(markup);
  await expect(demo.log.locator("img, b")).toHaveCount(0);
  await demo.button("Stop").click();
  await model.requests[0].closed;
  await demo.send("Go on");
  await expect(demo.log).toContainText("Again.");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("each wrong setting is named, and the message can be tried again", async ({ demo, model, page }) => {
  const failure = demo.log.getByRole("alert");
  const tryWith = async (settings) => {
    await demo.useModel(settings);
    await demo.button("Try again").click();
  };
  await demo.useModel({ address: "localhost:11434" });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("must start with http://");
  await page.keyboard.press("Escape");

  await demo.useModel({ address: model.url, key: "wrong-key" });
  await demo.send("Hello");
  await expect(failure).toContainText("refused the API key (401)");
  await tryWith({ provider: "Anthropic", address: model.url });
  await expect(failure).toContainText("needs an API key");
  await tryWith({ address: model.origin, key });
  await expect(failure).toContainText("usually ends in /v1");

  model.play([{ text: "Hello to you." }]);
  await tryWith({ address: model.url, key });
  await expect(demo.log).toContainText("Hello to you.");
  await expect(failure).toHaveCount(0);
});

async function everythingStored(page: Page) {
  const session = await page.evaluate(() => ({ ...sessionStorage }));
  return JSON.stringify([session, await page.context().storageState({ indexedDB: true })]);
}

test("a key is stored only when the user asks, and until they stop asking", async ({ demo, model, page }) => {
  model.play(() => ({ text: "Hello to you." }));
  await demo.useModel({ address: model.url, key });
  await demo.send("Hello");
  await demo.expectIdle();
  expect(await everythingStored(page)).toContain("Hello to you.");
  expect(await everythingStored(page)).not.toContain(key);
  await page.reload();
  await demo.send("Still there?");
  await expect(demo.log).toContainText("needs an API key");

  await demo.useModel({ address: model.url, key, remember: true });
  await page.reload();
  await demo.button("Try again").click();
  await expect(demo.log.getByText("Hello to you.")).toHaveCount(2);

  await demo.useModel({ address: model.url, key, remember: false });
  expect(await everythingStored(page)).not.toContain(key);
});

test("a key follows neither a redirect nor a change of address", async ({ demo, page }) => {
  const other = await startModel(() => ({ text: "Hello from elsewhere." }));
  const redirecting = createServer((request, response) => {
    const cors = { "access-control-allow-origin": "*", "access-control-allow-headers": "*" };
    response.writeHead(request.method === "OPTIONS" ? 204 : 307, {
      ...cors,
      location: `${other.url}/messages`,
    });
    response.end();
  });
  const address = `http://127.0.0.1:${await listen(redirecting.unref(), 0)}/v1`;
  await demo.useModel({ provider: "Anthropic", address, key, remember: true });
  await demo.send("Hello");
  await expect(demo.log.getByRole("alert")).toBeVisible();
  expect(other.requests).toEqual([]);

  await demo.openSettings();
  await page.getByLabel("Address").fill(other.url);
  await demo.button("Save").click();
  await demo.button("Try again").click();
  await expect(demo.log).toContainText("Hello from elsewhere.");
  expect(JSON.stringify(other.requests)).not.toContain(key);
  redirecting.close();
  await other.close();
});
