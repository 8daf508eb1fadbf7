// What is particular to the AI SDK, on each of its versions. The test that plays these gives `sdk`, which is
// stacks/ai-sdk.ts as that version's app loads it.

import { ASK, add, advance, begin, expect, gate, idOf, outline, results, told, write } from "../fixtures.js";
import { ownTool, partsOf, transportChat, turnChat } from "./ai-sdk-chats.js";

const DONE = { text: "Done." };

/** `approvals`: the version has tool approval, which 5 has not. `early`: it starts a call as soon as that has streamed. */
export function aiSdkCases(test, { approvals = true, early = false } = {}) {
  for (const [name, open] of Object.entries({ planTurn: turnChat, planTransport: transportChat })) {
    test(`${name}: notes are in one answer, where a transcript can hide them`, async ({
      sdk,
      model,
      plan,
    }) => {
      await plan.user.add({ title: "Feed the cat" });
      model.play([{ calls: [begin("Book")] }, DONE, ASK]);
      const chat = open(sdk, { model, plan });
      await chat.sendMessage({ text: "Go" });

      expect(chat.messages.map(({ role }) => role)).toEqual(["user", "assistant"]);
      const lines = partsOf(chat)
        .filter(sdk.chatplan.isPlanPart)
        .map((part) => sdk.chatplan.describePlanPart(part));
      expect(lines).toEqual(["Hear of your edits", "Lay out the plan", "Check what is left"]);
      const shown = partsOf(chat).filter(
        (part) => !sdk.chatplan.isPlanPart(part) && part.type !== "step-start",
      );
      expect(shown.map(({ text }) => text)).toEqual(["Go", DONE.text, ASK.text]);
    });

    test(`${name}: the app's own cap on steps ends the answer`, async ({ sdk, model, plan }) => {
      model.play(() => ({ calls: [{ name: "todo_list" }] }));
      const settings = { tools: sdk.chatplan.planTools(plan), stopWhen: sdk.ai.stepCountIs(3) };
      await open(sdk, { model, plan, settings }).sendMessage({ text: "Go" });
      expect(model.requests).toHaveLength(3);
    });

    test(`${name}: maxSteps holds under sendAutomaticallyWhen`, async ({ sdk, model, plan }) => {
      model.play((request) => (request.messages.length > 20 ? DONE : { calls: [{ name: "todo_list" }] }));
      const sendAutomaticallyWhen = sdk.ai.lastAssistantMessageIsCompleteWithToolCalls;
      const chat = open(sdk, { model, plan, options: { maxSteps: 2 }, chat: { sendAutomaticallyWhen } });
      await chat.sendMessage({ text: "Go" });
      expect([model.requests.length, chat.status]).toEqual([2, "ready"]);
      await chat.sendMessage();
      expect([model.requests.length, chat.status]).toEqual([4, "ready"]);
    });

    test(`${name}: an answer that was stopped in mid-sentence can be continued`, async ({
      sdk,
      model,
      plan,
    }) => {
      const { pause, reached } = gate();
      model.play([
        { thinking: "Hm.", text: "One, two, three, four.", pause },
        { thinking: "Hm.", ...DONE },
        DONE,
      ]);
      const chat = open(sdk, { model, plan, provider: sdk.anthropicModel });
      const answered = chat.sendMessage({ text: "Count" });
      await reached;
      await expect.poll(() => partsOf(chat).at(-1).text).toContain("two");
      await Promise.all([chat.stop(), answered]);
      await chat.sendMessage();
      await chat.sendMessage({ text: "Thanks" });
      expect([chat.messages.length, told(model.requests[2])]).toEqual([
        4,
        ["Count", expect.stringContaining("Continue"), "Thanks"],
      ]);
    });

    test(`${name}: a reload does not forget a Stop`, async ({ sdk, model, plan }) => {
      const { pause, reached } = gate();
      model.play([
        { calls: [begin("Book")] },
        { text: "Booking it now.", pause },
        { calls: [{ name: "todo_list" }] },
        DONE,
      ]);
      const chat = open(sdk, { model, plan });
      const answered = chat.sendMessage({ text: "Go" });
      await reached;
      await expect.poll(() => partsOf(chat).at(-1).text).toContain("Booking");
      await Promise.all([chat.stop(), answered]);

      const messages = JSON.parse(JSON.stringify(chat.messages));
      await open(sdk, {
        model,
        plan: { ...plan },
        options: { reconcile: true },
        chat: { messages },
      }).sendMessage({ text: "Forget that" });
      expect(model.requests).toHaveLength(4);
    });

    test(`${name}: one provider's call ids are made acceptable to the next`, async ({ sdk, model, plan }) => {
      const odd = ["functions.todo_add:0", "functions.todo_add.0"];
      model.play([{ calls: odd.map((id) => ({ ...add(id), id })) }, ASK, { thinking: "Hm.", ...ASK }, ASK]);
      const first = open(sdk, { model, plan });
      await first.sendMessage({ text: "Go" });
      expect(model.requests[1].messages[1].calls.map(({ id }) => id)).toEqual(odd);

      const next = open(sdk, {
        model,
        plan,
        provider: sdk.anthropicModel,
        chat: { messages: first.messages },
      });
      await next.sendMessage({ text: "Yes" });
      await next.sendMessage({ text: "Yes" });
      expect([next.status, model.requests.length]).toEqual(["ready", 4]);
    });

    test(`${name}: arguments that are not JSON reach the engine`, async ({ sdk, model, plan }) => {
      model.play([
        { calls: [{ name: "todo_add", args: `\`\`\`json\n${JSON.stringify(add("Book").args)}\n\`\`\`` }] },
        ASK,
      ]);
      await open(sdk, { model, plan }).sendMessage({ text: "Go" });
      expect(results(model.requests[1])).toEqual([expect.stringContaining(idOf(plan, "Book"))]);
      expect(outline(plan)).toEqual(["Book: pending"]);
    });

    for (const approved of approvals ? [true, false] : []) {
      test(`${name}: a plan tool can need approval (${approved ? "given" : "denied"})`, async ({
        sdk,
        model,
        plan,
      }) => {
        model.play([{ calls: [write("Book")] }, ASK, ASK]);
        const tools = sdk.chatplan.planTools(open === turnChat ? plan : undefined);
        tools.todo_write.needsApproval = true;
        const chat = open(sdk, { model, plan, settings: { tools } });
        await chat.sendMessage({ text: "Go" });
        expect([outline(plan), plan.status().activity]).toEqual([[], "waiting"]);

        await plan.user.add({ title: "Feed the cat" });
        await chat.addToolApprovalResponse({ id: partsOf(chat).at(-1).approval.id, approved });
        await chat.sendMessage();
        expect(outline(plan)).toEqual([...(approved ? ["Book: pending"] : []), "Feed the cat: pending"]);
        expect([chat.status, chat.messages.length, results(model.requests[1]).length]).toEqual([
          "ready",
          2,
          1,
        ]);
      });
    }
  }

  test("planTurn gives news between the steps of the app's own tools, once", async ({ sdk, model, plan }) => {
    const slow = ownTool(sdk, {
      async execute() {
        if (model.requests.length === 1) await plan.user.add({ title: "Feed the cat" });
        return "ok";
      },
    });
    const step = { thinking: "Hm.", calls: [{ name: "slow" }] };
    model.play([step, step, step, ASK, ASK]);
    const chat = turnChat(sdk, { model, plan, provider: sdk.anthropicModel, settings: { tools: { slow } } });
    await chat.sendMessage({ text: "Go" });
    await chat.sendMessage({ text: "Yes" });
    const places = model.requests.map(({ messages }) =>
      messages.flatMap(({ text }, at) => (text.includes("cat") ? at : [])),
    );
    expect(places).toEqual([[], [2], [2], [2], [2]]);
  });

  test("planTurn keeps news with its result when the app prunes between steps", async ({
    sdk,
    model,
    plan,
  }) => {
    const work = ownTool(sdk, {
      async execute() {
        if (model.requests.length === 2) await plan.user.add({ title: "Feed the cat" });
        return { found: model.requests.length };
      },
    });
    const prune = (messages) => sdk.ai.pruneMessages({ messages, toolCalls: "before-last-2-messages" });
    const settings = (turn) => ({
      tools: { work },
      async prepareStep(step) {
        const prepared = await turn.prepareStep(step);
        return { ...prepared, messages: prune(prepared.messages) };
      },
    });
    model.play([...Array(4).fill({ calls: [{ name: "work" }] }), ASK]);
    await turnChat(sdk, { model, plan, settings }).sendMessage({ text: "Go" });
    expect(model.requests.map(results).slice(1)).toEqual([
      ['{"found":1}'],
      [expect.stringMatching(/^\{"found":2\}.*Feed the cat/s)],
      ['{"found":3}'],
      ['{"found":4}'],
    ]);
  });

  test("a reminder does not have `convert` prune the results of the answer that it is in", async ({
    sdk,
    model,
    plan,
  }) => {
    const convert = async (messages) =>
      sdk.ai.pruneMessages({
        messages: await sdk.ai.convertToModelMessages(messages),
        toolCalls: "before-last-2-messages",
      });
    model.play([{ calls: [begin("Book")] }, { calls: [add("Pack")] }, DONE, ASK]);
    await turnChat(sdk, { model, plan, options: { convert } }).sendMessage({ text: "Go" });
    const [before, reminded] = model.requests.slice(2).map(({ messages }) => messages);
    expect(reminded).toMatchObject([...before, { text: DONE.text }, { role: "user" }]);
    expect(results(model.requests[3])).toHaveLength(2);
  });

  test("a stopped call is an error that keeps its reason, and a mere question is the plan's own", async ({
    sdk,
    model,
    plan,
  }) => {
    const { ai, chatplan } = sdk;
    const deploy = ownTool(sdk, { execute: () => ({ site: "live" }) });
    const tools = { ...chatplan.planTools(plan), ...chatplan.guardTools(plan, { deploy }) };
    const hold = () => plan.steer.hold(idOf(plan, "Ship")).then(() => ({ calls: [{ name: "deploy" }] }));
    model.play([
      { calls: [begin("Build", "Ship")] },
      hold,
      () => ({ calls: [{ name: "deploy" }, advance(plan, "Build", "Ship")] }),
      ASK,
    ]);
    const messages = [{ id: "ask", role: "user", parts: [{ type: "text", text: "Go" }] }];
    const stream = chatplan.planTurn(plan, { messages }, (turn) =>
      ai
        .streamText({ ...turn, model: sdk.openaiModel(model), tools })
        .toUIMessageStream({ onError: () => "Oops." }),
    );
    let answer = { parts: [] };
    for await (answer of ai.readUIMessageStream({ stream }));

    const calls = answer.parts.filter(({ type }) => type === "tool-deploy");
    expect(calls.map((call) => [call.state, call.output, chatplan.isPlanPart(call)])).toEqual([
      ["output-error", undefined, true],
      ["output-error", undefined, false],
    ]);
    expect(results(model.requests[3])).toEqual(
      expect.arrayContaining(calls.map(({ errorText }) => expect.stringContaining(errorText))),
    );
  });

  test("planTurn goes on when its reader goes away", async ({ sdk, model, plan }) => {
    const { pause, reached, release } = gate();
    model.play([{ calls: [begin("Book")], pause }, () => ({ calls: [advance(plan, "Book")] }), DONE]);
    const messages = [{ id: "ask", role: "user", parts: [{ type: "text", text: "Go" }] }];
    const stream = sdk.chatplan.planTurn(plan, { messages }, (turn) =>
      sdk.ai.streamText({ ...turn, model: sdk.openaiModel(model), tools: sdk.chatplan.planTools(plan) }),
    );
    await reached;
    await stream.cancel();
    release();
    await expect.poll(() => [outline(plan), plan.status().activity]).toEqual([["Book: done"], "idle"]);
  });

  test("planTurn does not ask the model when the turn cannot begin", async ({ sdk, model, plan }) => {
    const broken = { ...plan, turn: () => Promise.reject(new Error("The database is down.")) };
    const chat = turnChat(sdk, { model, plan: broken, options: { onError: String } });
    await chat.sendMessage({ text: "Go" });
    expect([chat.error.message, model.requests, plan.status().activity]).toEqual([
      "Error: The database is down.",
      [],
      "idle",
    ]);
  });

  test("guardTools keeps a tool's streaming and its toModelOutput, which a refusal passes by", async ({
    sdk,
    model,
    plan,
  }) => {
    const deploy = ownTool(sdk, {
      async *execute() {
        yield { at: "half" };
        yield { at: "end" };
      },
      toModelOutput: (result) => ({ type: "text", value: (result.output ?? result).at.toUpperCase() }),
    });
    const tools = { ...sdk.chatplan.planTools(plan), ...sdk.chatplan.guardTools(plan, { deploy }) };
    model.play([
      { calls: [write("Ship"), { name: "deploy" }] },
      () => plan.steer.hold(idOf(plan, "Ship")).then(() => ({ calls: [{ name: "deploy" }] })),
      ASK,
    ]);
    await turnChat(sdk, { model, plan, settings: { tools } }).sendMessage({ text: "Go" });
    expect(results(model.requests[2]).slice(1)).toEqual(["END", expect.stringMatching(/^Not run\. /)]);
  });

  test("guardTools says so when it cannot do its job", async ({ sdk, model, plan }) => {
    const { guardTools, planTools } = sdk.chatplan;
    expect(() => guardTools(plan, { ask: ownTool(sdk, {}) })).toThrow('"ask" has no execute');

    let runs = 0;
    const tools = {
      ...planTools(),
      ...guardTools(plan, { deploy: ownTool(sdk, { execute: () => ++runs }) }),
    };
    model.play([{ calls: [write("Ship"), { name: "deploy" }] }]);
    const { content } = await sdk.ai.generateText({ model: sdk.openaiModel(model), tools, prompt: "Go" });
    expect([runs, content.at(-1).error.message]).toEqual([0, expect.stringContaining("planTools(plan)")]);
  });

  test("a guarded call that streams before its plan call waits for it, or says why it cannot", async ({
    sdk,
    model,
    plan,
  }) => {
    await plan.call("todo_write", begin("Build", "Ship").args);
    await plan.steer.hold(idOf(plan, "Ship"));
    let runs = 0;
    const deploy = ownTool(sdk, { execute: () => ++runs });
    const tools = { ...sdk.chatplan.planTools(plan), ...sdk.chatplan.guardTools(plan, { deploy }) };
    const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
    model.play([{ calls: [{ name: "deploy" }, advance(plan, "Build", "Ship")], pause }]);
    const content = await sdk.ai.streamText({ model: sdk.anthropicModel(model), tools, prompt: "Go" })
      .content;

    const { error } = content.find(({ type }) => type === "tool-error");
    expect([runs, error.message]).toEqual([
      0,
      expect.stringMatching(early ? /Update to 6\.0\.260/ : /must approve/),
    ]);
  });

  test("work does not run beside a plan call that the SDK cannot parse", async ({ sdk, model, plan }) => {
    let runs = 0;
    const deploy = ownTool(sdk, { execute: () => ++runs });
    const tools = { ...sdk.chatplan.planTools(plan), ...sdk.chatplan.guardTools(plan, { deploy }) };
    model.play([{ calls: [{ name: "todo_update", args: "{'id': 1}" }, { name: "deploy" }] }, ASK]);
    await turnChat(sdk, {
      model,
      plan,
      settings: { tools, experimental_repairToolCall: undefined },
    }).sendMessage({ text: "Go" });
    expect([runs, results(model.requests[1]).at(-1)]).toEqual([0, expect.stringMatching(/^Not run\. /)]);
  });

  if (!approvals) return;

  test("the guard is asked before the user is asked to approve a call, and again after", async ({
    sdk,
    model,
    plan,
  }) => {
    let runs = 0;
    const deploy = ownTool(sdk, { needsApproval: true, execute: () => ++runs });
    const tools = { ...sdk.chatplan.planTools(plan), ...sdk.chatplan.guardTools(plan, { deploy }) };
    const states = () => partsOf(chat).flatMap(({ type, state }) => (type === "tool-deploy" ? state : []));
    const approve = async () => {
      const { approval } = partsOf(chat).find(({ state }) => state === "approval-requested");
      await chat.addToolApprovalResponse({ id: approval.id, approved: true });
      await chat.sendMessage();
    };
    const refused = { name: "todo_update", args: { id: "1", status: "done" } };
    const alone = { calls: [{ name: "deploy" }] };
    model.play([
      { calls: [{ name: "deploy" }, refused] },
      { calls: [begin("Ship"), { name: "deploy" }] },
      alone,
      ASK,
    ]);
    const chat = turnChat(sdk, { model, plan, settings: { tools } });
    await chat.sendMessage({ text: "Go" });
    expect(states()).toEqual(["output-error", "approval-requested"]);

    await approve();
    await plan.steer.hold(idOf(plan, "Ship"));
    await approve();
    expect([states(), runs]).toEqual([["output-error", "output-available", "output-error"], 1]);
  });

  test("a guarded tool does not run beside a plan call that awaits approval", async ({
    sdk,
    model,
    plan,
  }) => {
    let runs = 0;
    const tools = {
      ...sdk.chatplan.planTools(plan),
      ...sdk.chatplan.guardTools(plan, { deploy: ownTool(sdk, { execute: () => ++runs }) }),
    };
    tools.todo_write.needsApproval = true;
    model.play([{ calls: [begin("Ship"), { name: "deploy" }] }]);
    const chat = turnChat(sdk, { model, plan, settings: { tools } });
    await chat.sendMessage({ text: "Go" });
    expect([runs, partsOf(chat).at(-1).errorText]).toEqual([0, expect.stringMatching(/^Not run\. /)]);
  });
}
