// planTurn with an app's own options, on each version of the AI SDK. Most cases are traits of real chat templates.

import { instructions } from "chatplan/tools";
import {
  ASK,
  add,
  advance,
  begin,
  expect,
  gate,
  heard,
  idOf,
  outline,
  results,
  workOf,
} from "../fixtures.js";
import { ownTool } from "./ai-sdk-chats.js";

const PLAN_TOOLS = ["todo_add", "todo_list", "todo_remove", "todo_update", "todo_write"];
const GO = [{ id: "ask", role: "user", parts: [{ type: "text", text: "Go" }] }];
const DONE = { text: "Done." };
const LIST = { calls: [{ name: "todo_list" }] };
const WORK = { calls: [{ name: "work" }] };

export function oneCallCases(base, major = 7) {
  const test = base.extend({
    start: ({ sdk, model, plan }, use) => {
      const tools = { work: ownTool(sdk, { execute: async () => "Worked." }) };
      const usual = { messages: GO, model: sdk.openaiModel(model), tools, maxRetries: 0 };
      return use((options = {}, given = plan) => sdk.chatplan.planTurn(given, { ...usual, ...options }));
    },
    /** Gives the answer's chunks. */
    answer: ({ start }, use) =>
      use(async (options, given) => {
        const chunks = [];
        for await (const chunk of start(options, given)) chunks.push(chunk);
        return chunks;
      }),
  });

  test("the docs' own request has the instructions, the tools and the guard", async ({
    sdk,
    model,
    plan,
  }) => {
    model.play([{ calls: [begin("Book"), ...WORK.calls] }, ASK]);
    const own = { work: ownTool(sdk, { execute: async () => "Worked." }) };
    await sdk.ownRequest(plan, GO, sdk.openaiModel(model), own).pipeTo(new WritableStream());
    expect([model.requests[0].system, workOf(plan, "Book")]).toEqual([instructions(), ["work 0/1"]]);
  });

  test.describe("planTurn with the app's options", () => {
    test("the model gets both instructions, by either name, and the app's settings", async ({
      answer,
      model,
    }) => {
      model.play(() => DONE);
      await answer({ instructions: "Be brief.", temperature: 0.25 });
      await answer({ system: "Be brief." });
      await answer({ instructions: `${instructions()} Be brief.` });
      await answer({ locale: "es" });
      expect(model.requests.map(({ system }) => system)).toEqual([
        `Be brief.\n\n${instructions()}`,
        `Be brief.\n\n${instructions()}`,
        `${instructions()} Be brief.`,
        instructions({ locale: "es" }),
      ]);
      expect(model.requests[0].body.temperature).toBe(0.25);
    });

    if (major >= 6) {
      test("instructions that are a message keep their mark for the cache", async ({
        sdk,
        answer,
        model,
      }) => {
        model.play([DONE]);
        const providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
        const own = { role: "system", content: "Be brief.", providerOptions };
        await answer({ model: sdk.anthropicModel(model), instructions: own });
        expect(model.requests[0].body.system).toMatchObject([
          { text: "Be brief.", cache_control: { type: "ephemeral" } },
          { text: instructions() },
        ]);
      });
    }

    if (major >= 7) {
      test("a policy that asks about every tool is not asked about the plan's", async ({
        answer,
        model,
        plan,
      }) => {
        model.play([{ calls: [begin("Book"), { name: "work", id: "work" }] }]);
        const chunks = await answer({ toolApproval: () => "user-approval" });
        const asked = chunks.filter(({ type }) => type === "tool-approval-request");
        expect([asked, outline(plan)]).toMatchObject([[{ toolCallId: "work" }], ["Book: in_progress"]]);
      });
    }

    test("activeTools hides the app's other tools, and not the plan's", async ({ sdk, answer, model }) => {
      model.play(() => DONE);
      const tools = { shown: ownTool(sdk, {}), hidden: ownTool(sdk, {}) };
      await answer({ tools, activeTools: ["shown"] });
      await answer({ tools, experimental_activeTools: ["shown"] });
      const offered = model.requests.map((request) => request.tools.toSorted());
      expect(offered).toEqual(Array(2).fill(["shown", ...PLAN_TOOLS]));
    });

    test("a model that the app gives no tools gets none, and no reminder", async ({
      answer,
      model,
      plan,
    }) => {
      await plan.call("todo_write", begin("Book").args);
      model.play([DONE]);
      await answer({ instructions: "Be brief.", activeTools: [], reconcile: true });
      expect(model.requests).toMatchObject([{ system: "Be brief.", tools: [] }]);
    });

    test("the app's cap counts responses with work, also across a reminder", async ({
      sdk,
      answer,
      model,
      plan,
    }) => {
      const next = (done, title) => () => ({ calls: [advance(plan, done, title)] });
      const both = () => ({ calls: [advance(plan, "Two", "Three"), ...WORK.calls] });
      model.play([
        { calls: [begin("One", "Two", "Three")] },
        LIST,
        WORK,
        next("One", "Two"),
        DONE,
        both,
        LIST,
        WORK,
      ]);
      await answer({ stopWhen: sdk.ai.stepCountIs(3) });
      expect(model.requests).toHaveLength(8);
      expect(outline(plan)).toEqual(["One: done", "Two: done", "Three: in_progress"]);
      expect(plan.status().activity).toBe("idle");
    });

    test("the guard's question does not count, and maxSteps still bounds a model that only plans", async ({
      sdk,
      answer,
      model,
      plan,
    }) => {
      await plan.call("todo_write", begin("Build", "Ship").args);
      await plan.steer.hold(idOf(plan, "Ship"));
      model.play([WORK, WORK]);
      await answer({ stopWhen: [sdk.ai.hasToolCall("work")] });
      expect(workOf(plan, "Build")).toEqual(["work 0/1"]);

      model.play(() => LIST);
      await answer({ stopWhen: sdk.ai.stepCountIs(1), maxSteps: 4 });
      expect(model.requests).toHaveLength(2 + 4);
    });

    test("the app's prepareStep keeps its own count, and hides neither tools, instructions nor news", async ({
      sdk,
      answer,
      model,
      plan,
    }) => {
      const edit = async () => {
        await plan.user.add({ title: "Feed the cat" });
        return WORK;
      };
      model.play([{ calls: [add("Book")] }, edit, WORK, ASK]);
      const prepareStep = ({ stepNumber, messages }) => ({
        instructions: `Step ${stepNumber}.`,
        activeTools: stepNumber < 2 ? ["work"] : [],
        messages: [...messages],
        model: sdk.openaiModel(model),
      });
      await answer({ prepareStep, reconcile: false });
      const [first, second] = [0, 1].map((step) => `Step ${step}.\n\n${instructions()}`);
      expect(model.requests.map(({ system }) => system)).toEqual([first, first, second, "Step 2."]);
      expect(model.requests.map(({ tools }) => tools.length)).toEqual([6, 6, 6, 0]);
      expect(heard(model.requests[2])).toContain("Feed the cat");
      expect(results(model.requests[3]).at(-1)).toBe("Worked.");
    });

    test("a tool that runs in the page is left to it", async ({ sdk, answer, model, plan }) => {
      model.play([{ calls: [begin("Book"), { name: "timezone", id: "zone" }] }]);
      const chunks = await answer({ tools: { timezone: ownTool(sdk, {}) } });
      expect(chunks.findLast(({ toolCallId }) => toolCallId === "zone").type).toBe("tool-input-available");
      expect(plan.status().activity).toBe("waiting");
    });

    test("the app's repair mends its own calls, and leaves the plan's to the engine", async ({
      answer,
      model,
    }) => {
      const cutOff = (name) => ({ calls: [{ name, args: "{" }] });
      model.play([cutOff("todo_add"), cutOff("work"), ASK]);
      const repaired = [];
      async function repairToolCall({ toolCall }) {
        repaired.push(toolCall.toolName);
        return { ...toolCall, input: "{}" };
      }
      await answer({ repairToolCall });
      expect(repaired).toEqual(["work"]);
      expect(results(model.requests[2])).toEqual([expect.stringContaining("JSON"), "Worked."]);
    });

    test("an earlier answer's output reaches the model as its tool says", async ({ sdk, answer, model }) => {
      const toModelOutput = () => ({ type: "text", value: "A picture." });
      const call = {
        type: "tool-draw",
        toolCallId: "a",
        state: "output-available",
        input: {},
        output: "iVBOR",
      };
      const earlier = { id: "answer", role: "assistant", parts: [{ type: "step-start" }, call] };
      model.play([DONE]);
      const messages = [...GO, earlier, { ...GO[0], id: "again" }];
      await answer({ messages, tools: { draw: ownTool(sdk, { toModelOutput }) } });
      expect(results(model.requests[0])).toEqual(["A picture."]);
    });

    test("prune takes an earlier answer's calls out, and leaves this one's", async ({ answer, model }) => {
      const call = {
        type: "tool-work",
        toolCallId: "a",
        state: "output-available",
        input: {},
        output: "Old.",
      };
      const parts = [{ type: "step-start" }, call, { type: "step-start" }, { type: "text", text: "Did it." }];
      const messages = [...GO, { id: "answer", role: "assistant", parts }, { ...GO[0], id: "again" }];
      model.play([{ calls: [begin("Book"), ...WORK.calls] }, DONE, ASK]);
      await answer({ messages, prune: { toolCalls: "before-last-2-messages" } });
      expect(results(model.requests[2]).slice(1)).toEqual(["Worked."]);
      expect(heard(model.requests[0])).not.toContain("Old.");
    });

    test("ui.onEnd gets the whole answer once, though the page has left", async ({ start, model }) => {
      const { pause, reached, release } = gate();
      model.play([{ calls: [begin("Book")], pause }, DONE, ASK]);
      const [stored, requests] = [[], []];
      const stream = start({
        onEnd: ({ text }) => requests.push(text),
        ui: { generateMessageId: () => "answer", onEnd: ({ messages }) => stored.push(messages) },
      });
      await reached;
      await stream.cancel();
      release();
      await expect.poll(() => stored.length).toBe(1);
      expect(stored[0].map(({ id }) => id)).toEqual(["ask", "answer"]);
      const kinds = stored[0][1].parts.map(({ type }) => type).filter((type) => type !== "step-start");
      expect(kinds).toEqual(["tool-todo_write", "text", "data-chatplan", "text"]);
      expect(requests).toEqual([DONE.text, ASK.text]);
    });

    test("the app's onError hears a failure of the plan, and the page does not", async ({ answer, plan }) => {
      const failure = new Error("no password for app_prod");
      const heardByApp = [];
      const broken = { ...plan, turn: () => Promise.reject(failure) };
      const chunks = await answer({ onError: ({ error }) => heardByApp.push(error) }, broken);
      expect([chunks, heardByApp]).toEqual([[{ type: "error", errorText: "An error occurred." }], [failure]]);
    });

    test("a mistake in the set-up is named at once", ({ sdk, start, plan, plans, model }) => {
      const guarded = sdk.chatplan.guardTools(plan, { work: ownTool(sdk, { execute() {} }) });
      const mistakes = [
        [{}, Promise.resolve(plan), /Await plans.open/],
        [{}, plans, /one chat's plan first/],
        [{ model: undefined }, plan, /needs a model/],
        [{ prompt: "Go" }, plan, /no prompt/],
        [{ messages: [{ role: "user", content: "Go" }] }, plan, /as the page has them/],
        [{ messages: undefined }, plan, /as the page has them/],
        [{ tools: sdk.chatplan.planTools(plan) }, plan, /adds the tool "todo_\w+" itself/],
        [{ tools: guarded }, plan, /guards the tool "work" itself/],
        [{ unguarded: ["wrok"] }, plan, /"wrok" in unguarded/],
        [{ maxSteps: 0 }, plan, /maxSteps must be/],
      ];
      for (const [options, given, words] of mistakes) expect(() => start(options, given)).toThrow(words);
      expect(model.requests).toEqual([]);
    });
  });
}
