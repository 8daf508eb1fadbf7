// The example in the shape of Vercel's chatbot template.

import { createPlanServer } from "chatplan/server";
import { memoryStore } from "../servers/embedded/memory-store.js";
import { ASK, test as base, begin, expect, gate, results, told } from "./fixtures.js";
import { storedMessages, storingApp } from "./stacks/stored-messages.js";
import { stories } from "./stories/stories.js";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  stack: ({}, use) => use(storedMessages),
});

stories(test);

test("a turn on an embedded server takes one request, and outlives a reload", async ({ model }) => {
  const plans = createPlanServer({ store: memoryStore(), authorize: () => ["user"] });
  const steps = async () => (await plans.get("chat").snapshot()).groups[0].todos;
  const { pause, reached, release } = gate();
  model.play([
    { calls: [begin("Book")] },
    { text: "Booked, I think.", pause },
    async () => ({ calls: [{ name: "todo_update", args: { id: (await steps())[0].id, status: "done" } }] }),
    { text: "Booked." },
    { text: "Four." },
  ]);
  const { db, open, posts } = storingApp({ model, plans }, "chat");
  const closed = open();
  const left = closed.sendMessage({ text: "Go" });
  await reached;
  await Promise.all([closed.stop(), left]);

  const reloaded = open(await db.load("chat"));
  const resumed = reloaded.resumeStream();
  await expect.poll(() => reloaded.status).toBe("streaming");
  release();
  await resumed;
  expect([posts.length, (await steps())[0].status]).toEqual([1, "done"]);
  expect(await db.load("chat")).toEqual(JSON.parse(JSON.stringify(reloaded.messages)));

  await reloaded.sendMessage({ text: "What is two and two" });
  expect(told(model.requests[4])).toEqual(["Go", expect.stringContaining("Book"), "What is two and two"]);
});

test("a stored call with no result does not break later messages", async ({ model, plans }) => {
  const { db, open } = storingApp({ model, plans }, "chat");
  const call = { type: "tool-todo_list", toolCallId: "open", state: "input-available", input: {} };
  await db.save("chat", [
    { id: "ask", role: "user", parts: [{ type: "text", text: "Go" }] },
    { id: "answer", role: "assistant", parts: [{ type: "step-start" }, call] },
  ]);
  model.play([{ text: "Hello." }]);
  await open().sendMessage({ text: "Hello" });
  expect(results(model.requests[0])).toEqual([expect.stringContaining("interrupted")]);
});

test("every route is the owner's alone, and deleting takes the plan with the messages", async ({ model }) => {
  const authorize = (request) => (request.headers.get("cookie") === "stranger" ? [] : ["user"]);
  const plans = createPlanServer({ store: memoryStore(), authorize });
  const { db, routes, open } = storingApp({ model, plans }, "chat");
  model.play([{ calls: [begin("Book")] }, ASK]);
  await open().sendMessage({ text: "Go" });
  const held = async () => [
    (await plans.get("chat").snapshot()).groups.length,
    (await db.load("chat")).length,
  ];
  const body = JSON.stringify({ id: "chat", message: { id: "m", role: "user", parts: [] } });
  const from = (cookie) =>
    new Request("http://127.0.0.1/api/chat", { method: "POST", body, headers: { cookie } });

  for (const route of Object.values(routes)) expect((await route(from("stranger"), "chat")).status).toBe(403);
  expect(await held()).toEqual([1, 2]);
  expect((await routes.DELETE(from("owner"), "chat")).status).toBe(204);
  expect(await held()).toEqual([0, 0]);
});

test("neither the page nor the model hears what the database said", async ({ model }) => {
  const store = memoryStore();
  const logged = [];
  let down = false;
  const save = (...change) =>
    down ? Promise.reject(new Error('no password for "app_prod" at db-7.internal')) : store.save(...change);
  const onError = (error) => logged.push(error.cause.message);
  const plans = createPlanServer({ store: { ...store, save }, authorize: () => ["user"], onError });
  const write = () => {
    down = true;
    return { calls: [begin("Book")] };
  };
  model.play([write, ASK]);
  const page = storingApp({ model, plans }, "chat").open();
  await page.sendMessage({ text: "Go" });

  expect(results(model.requests[1])).toEqual([expect.stringContaining("(unavailable)")]);
  expect(JSON.stringify([page.messages, page.error?.message, model.requests])).not.toContain("app_prod");
  expect(logged).toContainEqual(expect.stringContaining("app_prod"));
});
