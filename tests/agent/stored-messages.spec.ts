// The example in the shape of Vercel's chatbot template.

import { createPlanServer } from "chatplan/server";
import { memoryStore } from "../servers/embedded/memory-store.js";
import { test as base, begin, expect, gate, results, told } from "./fixtures.js";
import { storedMessages, storingApp } from "./stacks/stored-messages.js";
import { stories } from "./stories/stories.js";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  stack: ({}, use) => use(storedMessages),
});

stories(test);

test("a turn on an embedded server takes one request, and outlives a reload", async ({ model }) => {
  const plans = createPlanServer({ store: memoryStore() });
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
