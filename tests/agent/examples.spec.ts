import { execFile } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { jsonSchema, tool } from "ai";
import { createPlanServer } from "chatplan/server";
import { toolDefinitions } from "chatplan/tools";
import OpenAI from "openai";
import { answerWithTests } from "../../web/examples/check/tests-pass.js";
import { answer } from "../../web/examples/openai/agent.js";
import { chatRoutes } from "../../web/examples/own-loop/route.js";
import { memoryStore } from "../servers/embedded/memory-store.js";
import { byLocalStorage, expectAccountsApart } from "../support/accounts.js";
import { launchOptions } from "../support/chromium.js";
import { ROOT, serveSite } from "../support/site.js";
import { ASK, advance, begin, expect, itemOf, outline, results, test, write } from "./fixtures.js";
import { STACKS } from "./stacks/own-loops.js";
import { openaiModel } from "./transports.js";

test.use({ launchOptions: launchOptions("--enable-features=WebMCP") });

for (const [format, ...flags] of [["openai"], ["responses", "--responses"]]) {
  test(`the OpenAI example runs from the command line (${format})`, async ({ model }) => {
    model.play([{ calls: [write("Book", "Pack")] }, ASK]);
    const { stdout } = await promisify(execFile)(
      join(ROOT, "node_modules/.bin/tsx"),
      ["web/examples/openai/main.ts", "model", "Plan a trip", ...flags],
      { cwd: ROOT, env: { ...process.env, OPENAI_BASE_URL: model.url, OPENAI_API_KEY: "key" } },
    );
    expect(stdout).toMatch(/Shall I go on\?[\s\S]*\[ \] Book[\s\S]*\[ \] Pack/);
    expect(model.requests[0].format).toBe(format);
  });
}

test("the routes around an own loop answer and delete for a chat's owner alone", async ({ model }) => {
  const plans = createPlanServer({
    store: memoryStore(),
    authorize: (_, id) => (id === "mine" ? ["user"] : []),
  });
  const client = new OpenAI({ baseURL: model.url, apiKey: "key" });
  const routes = chatRoutes(plans, (turn) => answer({ ...turn, client, model: "model" }));
  const body = JSON.stringify({ messageId: "first", messages: [{ role: "user", content: "Go" }] });
  const request = () => new Request("http://127.0.0.1/", { method: "POST", body });
  const groups = async () => (await plans.get("mine").snapshot()).groups;

  for (const route of Object.values(routes))
    await expect(route(request(), "theirs")).rejects.toMatchObject({ code: "denied" });
  model.play([{ calls: [write("Book")] }, ASK]);
  expect((await (await routes.POST(request(), "mine")).json()).at(-1).content).toBe(ASK.text);
  expect(await groups()).toHaveLength(1);
  await routes.DELETE(request(), "mine");
  expect(await groups()).toEqual([]);
});

test("the example's check lets a step finish only when the project's tests pass", async ({
  model,
  plan,
}, info) => {
  const folder = info.outputPath("project");
  await mkdir(folder);
  const save = (name: string, text: string) => writeFile(join(folder, name), text);
  await save("package.json", JSON.stringify({ type: "module", scripts: { test: "node --test" } }));
  await save(
    "sum.test.js",
    `import assert from "node:assert";
    import { test } from "node:test";
    import { sum } from "./sum.js";
    test("sum adds", () => assert.equal(sum(2, 3), 5));`,
  );
  const execute = ({ code }) => save("sum.js", `export const sum = (a, b) => ${code};`).then(() => "Saved.");
  const tools = { edit_file: tool({ inputSchema: jsonSchema({ type: "object" }), execute }) };
  const edit = (code: string) => ({ name: "edit_file", args: { code } });
  const finish = (title: string, next?: string) => () => ({ calls: [advance(plan, title, next)] });
  model.play([
    { calls: [begin("Write sum", "Explain it"), edit("a - b")] },
    finish("Write sum", "Explain it"),
    { calls: [edit("a + b")] },
    finish("Write sum", "Explain it"),
    finish("Explain it"),
    { text: "Done." },
  ]);
  const messages = [{ id: "ask", role: "user", parts: [{ type: "text", text: "Go" }] }];
  await answerWithTests(plan, folder, { model: openaiModel(model), tools, messages }).pipeTo(
    new WritableStream(),
  );

  expect(results(model.requests[2]).at(-1)).toMatch(/The tests fail.*sum adds/s);
  expect(outline(plan)).toEqual(["Write sum: done", "Explain it: done"]);
  expect([itemOf(plan, "Write sum").checked, itemOf(plan, "Explain it").checked]).toEqual([true, undefined]);
});

test("the Anthropic example turns on caching", async ({ model, plans }) => {
  model.play([{ text: "Hello." }]);
  await STACKS["@anthropic-ai/sdk"]({ model, plans }, "chat").send("Hello");
  expect(model.requests[0].body.cache_control).toEqual({ type: "ephemeral" });
});

for (const stop of ["refusal", "model_context_window_exceeded", "end_turn"]) {
  test(`the Anthropic example runs no call of a response that ends with ${stop}`, async ({
    model,
    plans,
    plan,
  }) => {
    await plan.call("todo_write", write("Book", "Pack").args);
    const args = '{"groups": [{"title": "Trip", "todos": [{"title": "Book"}';
    model.play([{ calls: [{ name: "todo_write", args }], stop }, ASK]);
    const chat = STACKS["@anthropic-ai/sdk"]({ model, plans }, "chat");
    await chat.send("Go");
    await chat.send("Again");
    expect([outline(plan), model.requests.length]).toEqual([["Book: pending", "Pack: pending"], 2]);
  });
}

/** Calls a tool as the browser's agent does. */
function execute(page: Page, { name, args }: { name: string; args?: object }) {
  return page.evaluate(
    async ([wanted, input]) => {
      const tools = await document.modelContext.getTools();
      return document.modelContext.executeTool(
        tools.find((tool) => tool.name === wanted),
        input,
      );
    },
    [name, args ?? {}],
  );
}

test("the WebMCP example gives the browser the open chat's tools", async ({ page }) => {
  const site = await serveSite({ folders: { "/example/": join(ROOT, "web/examples/webmcp") } });
  await page.goto(`${site.url}/example/index.html#trip`);
  const status = page.locator("main > [role=status]");
  await expect(status).toContainText('"trip"');
  const names = await page.evaluate(async () =>
    (await document.modelContext.getTools()).map(({ name }) => name),
  );
  expect(names.sort()).toEqual(
    toolDefinitions()
      .map(({ name }) => name)
      .sort(),
  );

  await execute(page, write("Book the flight"));
  await expect(page.getByText("Book the flight").first()).toBeVisible();
  await page.getByRole("textbox", { name: "Add a task" }).fill("Feed the cat");
  await page.keyboard.press("Enter");
  await expect.poll(() => execute(page, { name: "todo_list" })).toContain("Feed the cat");

  await page.goto(`${site.url}/example/index.html#work`);
  await expect(status).toContainText('"work"');
  expect(await execute(page, { name: "todo_list" })).not.toContain("Book the flight");
  await expectAccountsApart(page, { visitAs: byLocalStorage(`${site.url}/example/index.html`) });
  await site.close();
});
