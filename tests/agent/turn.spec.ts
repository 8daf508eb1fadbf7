// The policy with no framework and no model: each response is a line of the test.

import { type RunTurnOptions, runTurn, type ToolCall } from "chatplan/turn";
import { add, begin, expect, outline, test, write } from "./fixtures.js";

/** Plays responses, each a text or calls. Gives the notes before each request, and the calls' results. */
async function play(plan, options: Partial<RunTurnOptions>, responses: (string | ToolCall[])[]) {
  const seen = { notes: [] as string[][], results: [] as string[] };
  await runTurn(plan, { key: crypto.randomUUID(), ...options }, async ({ notes, run }) => {
    const response = responses[seen.notes.push(notes) - 1];
    if (typeof response === "string") return response;
    seen.results.push(...(await run(response)));
    return "";
  });
  return seen;
}

test("a function decides each reminder, from the plan and the model's last words", async ({ plan }) => {
  const reconcile = (ending) => ending.plan === plan && ending.text !== "Paused.";
  expect((await play(plan, { reconcile }, [[write("Book")], "Paused."])).notes).toEqual([[], []]);
  const { notes } = await play(plan, { reconcile }, ["Done.", "Later."]);
  expect(notes).toEqual([[], [(await plan.brief()).text]]);
});

test("options that make no sense are refused before anything happens", async ({ plan }) => {
  for (const options of [{ maxSteps: 0 }, { reconcile: "always" }]) {
    await expect(play(plan, options, [])).rejects.toThrow(RangeError);
  }
  expect(plan.status().activity).toBe("idle");
});

test("every call gets a result: one that throws, one that does not exist, and one that Stop overtook", async ({
  plan,
}) => {
  const stop = new AbortController();
  const tools = { fail: () => Promise.reject(new Error("No network.")) };
  const calls = ["fail", "constructor"].map((name) => ({ name, args: {} }));
  const stopping = { ...plan, call: (...call) => plan.call(...call).finally(() => stop.abort()) };
  const { results } = await play(stopping, { tools, signal: stop.signal }, [
    calls,
    [add("Book"), add("Pack"), calls[0]],
  ]);

  expect(results).toEqual(
    [/No network/, /no tool named/, /Book/, /interrupted/, /interrupted/].map((text) =>
      expect.stringMatching(text),
    ),
  );
  expect([outline(plan), plan.status().activity]).toEqual([["Book: pending"], "idle"]);
});

test("a hold stops only the tools that are guarded", async ({ plan }) => {
  const options = { review: true, guarded: { deploy: () => "Deployed." }, tools: { search: () => "Found." } };
  const calls = ["deploy", "search"].map((name) => ({ name, args: {} }));
  const { results } = await play(plan, options, [[begin("Ship"), ...calls], "Waiting."]);
  expect(results.slice(1)).toEqual([expect.stringMatching(/^Not run\. /), "Found."]);
});

test("a plan that lacks a method runs no guarded tool", async ({ plan }) => {
  const guarded = { deploy: () => "Deployed." };
  const { results } = await play({ ...plan, mayWork: undefined }, { guarded }, [
    [{ name: "deploy", args: {} }],
    "Stopped.",
  ]);
  expect(results).toEqual([expect.stringMatching(/^Not run\. .*mayWork/)]);
});

test("the reminder gives way to what the user said", async ({ plan }) => {
  const { notes } = await play(plan, { reconcile: true }, [[write("Book")], "I will wait.", "Waiting."]);
  expect(notes[2][0]).toMatch(/user (asked|said|told)/i);
});
