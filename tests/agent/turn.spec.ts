// runTurn with no framework and no model: each response is a line of the test.

import { type RunTurnOptions, runTurn, type ToolCall, wasStopped } from "chatplan/turn";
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
  const stopping = {
    ...plan,
    turn: (command, request) =>
      plan.turn(command, request).finally(() => request.calls?.length === 3 && stop.abort()),
  };
  const { results } = await play(stopping, { tools, signal: stop.signal }, [
    calls,
    [add("Book"), add("Pack"), calls[0]],
  ]);

  expect(results).toEqual(
    [/No network/, /no tool named/, /Book/, /Pack/, /interrupted/].map((text) => expect.stringMatching(text)),
  );
  expect([outline(plan), plan.status().activity]).toEqual([["Book: pending", "Pack: pending"], "idle"]);
});

const [deploy, search] = [() => "Deployed.", () => "Found."];
for (const [how, [options, stopped]] of Object.entries({
  "all tools by default": [{ tools: { deploy, search } }, [true, true]],
  "all but the unguarded": [{ tools: { deploy, search }, unguarded: ["search"] }, [true, false]],
  "only the guarded, if those are given": [{ guarded: { deploy }, tools: { search } }, [true, false]],
})) {
  test(`a hold stops ${how}`, async ({ plan }) => {
    const calls = ["deploy", "search"].map((name) => ({ name, args: {} }));
    const { results } = await play(plan, { review: true, ...options }, [
      [begin("Ship"), ...calls],
      "Waiting.",
    ]);
    expect(results.slice(1).map(wasStopped)).toEqual(stopped);
  });
}

test("a response over the limit is refused whole, in words that say why", async ({ plan }) => {
  const huge = { name: "todo_add", args: { title: "Book", group: "Trip", note: "x".repeat(600_000) } };
  const { results } = await play(plan, { tools: { deploy } }, [
    [huge, huge, { name: "deploy", args: {} }],
    "Sorry.",
  ]);
  expect([results, outline(plan)]).toEqual([Array(3).fill(expect.stringMatching(/^Not run\. .*1 MiB/)), []]);
});

test("the reminder gives way to what the user said", async ({ plan }) => {
  const { notes } = await play(plan, { reconcile: true }, [[write("Book")], "I will wait.", "Waiting."]);
  expect(notes[2][0]).toMatch(/user (asked|said|told)/i);
});

test("a turn that never begins leaves another's activity alone", async ({ plan }) => {
  await plan.turn("begin", { key: "running" });
  await expect(play(plan, { key: "" }, [])).rejects.toMatchObject({ code: "invalid_argument" });
  await play(plan, { signal: AbortSignal.abort() }, []);
  expect(plan.status().activity).toBe("working");
});

const finishing = { name: "todo_add", args: { title: "Book", group: "Trip", status: "done" } };

test("only true checks an item, and anything but that or nothing keeps it open", async ({ plans }) => {
  const logged = [];
  const { error } = console;
  console.error = (...parts) => logged.push(parts.at(-1).message);
  const outcomes = [];
  const broken = () => Promise.reject(new Error("No password for app_prod."));
  for (const finding of [true, undefined, null, false, "", "x".repeat(2 ** 21), { ok: true }, broken]) {
    const plan = plans.get(`chat ${outcomes.length}`);
    const check = typeof finding === "function" ? finding : () => finding;
    const { results } = await play(plan, { check }, [[finishing], "Done."]);
    const step = plan.snapshot().groups[0]?.todos[0];
    outcomes.push(step ? Boolean(step.checked) : /says: (.{1,30})/.exec(results[0])[1]);
  }
  console.error = error;
  const [no, couldNot] = ["The check did not pass.", "The check could not be run."];
  expect(outcomes).toEqual([true, false, false, no, no, "x".repeat(30), couldNot, couldNot]);
  expect(logged).toEqual([expect.stringContaining("check must give"), "No password for app_prod."]);
  await expect(play(plans.get("other"), { check: true }, [])).rejects.toThrow(TypeError);
});

test("Stop ends the wait for a check, and the item does not finish", async ({ plan }) => {
  const stop = new AbortController();
  let given: AbortSignal;
  const check = ({ signal }) => {
    given = signal;
    setTimeout(() => stop.abort());
    return new Promise<never>(() => {});
  };
  const { results } = await play(plan, { check, signal: stop.signal }, [[finishing]]);
  expect([results, given.aborted, plan.snapshot().groups]).toEqual([
    [expect.stringContaining("interrupted")],
    true,
    [],
  ]);
});

test("runs whose command failed, or whose reply was lost, count once", async ({ plan }) => {
  let requests = 0;
  const flaky = {
    ...plan,
    async turn(command, request) {
      const nth = command === "notes" ? ++requests : 0;
      const reply = nth === 2 ? undefined : await plan.turn(command, request);
      if (nth === 2 || nth === 3) throw new Error("No network.");
      return reply;
    },
  };
  const starting = { name: "todo_add", args: { title: "Book", group: "Trip", status: "in_progress" } };
  const search = { name: "search", args: {} };
  const options = { tools: { search: () => "Found." }, reconcile: false };
  await play(flaky, options, [[starting, search], [search], [search], "Done."]);
  expect(plan.snapshot().groups[0].todos[0].work).toEqual([{ tool: "search", runs: 3, failures: 0 }]);
});
