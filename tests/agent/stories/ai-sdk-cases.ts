// What is particular to the AI SDK, on each of its versions. The test that plays these gives `sdk`, which is
// stacks/ai-sdk.ts as that version's app loads it.

import { ASK, add, advance, begin, expect, gate, idOf, outline, results, told, write } from "../fixtures.js";

const DONE = { text: "Done." };

/** A chat whose route runs planTurn. `settings` go to streamText, and `options` to planTurn. */
function turnChat(sdk, { model, plan, provider = sdk.openaiModel, settings = {}, options = {}, chat = {} }) {
  const { ai, chatplan, react } = sdk;
  async function route(request: Request) {
    const { messages } = await request.json();
    const stream = chatplan.planTurn(plan, { messages, abortSignal: request.signal, ...options }, (turn) =>
      ai.streamText({
        ...turn,
        ...sdk.settings,
        model: provider(model),
        tools: chatplan.planTools(plan),
        ...settings,
      }),
    );
    return ai.createUIMessageStreamResponse({ stream });
  }
  return new react.Chat({ id: "chat", transport: sdk.overHttp(route), ...chat });
}

/** A chat behind planTransport, whose route has only the tools' definitions unless `settings` say otherwise. */
function transportChat(
  sdk,
  { model, plan, provider = sdk.openaiModel, settings = {}, options = {}, chat = {} },
) {
  const { ai, chatplan, react } = sdk;
  async function route(request: Request) {
    const messages = await ai.convertToModelMessages((await request.json()).messages);
    const all = {
      ...sdk.settings,
      messages,
      abortSignal: request.signal,
      tools: chatplan.planTools(),
      ...settings,
    };
    return ai.streamText({ ...all, model: provider(model) }).toUIMessageStreamResponse();
  }
  const transport = chatplan.planTransport(sdk.overHttp(route), { get: () => plan }, options);
  return new react.Chat({ id: "chat", transport, ...chat });
}

const partsOf = (chat) => chat.messages.flatMap(({ parts }) => parts);

const ownTool = ({ ai }, more: object) => ({
  inputSchema: ai.jsonSchema({ type: "object", properties: {} }),
  ...more,
});

/** `approvals`: the version has tool approval, which 5 has not. */
export function aiSdkCases(test, { approvals = true } = {}) {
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
        model.play([{ calls: [write("Book")] }, ASK]);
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
    expect(places).toEqual([[], [3], [3], [3], [3]]);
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
    const broken = { ...plan, beginTurn: () => Promise.reject(new Error("The database is down.")) };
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

  if (!approvals) return;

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
    expect([runs, partsOf(chat).at(-1).output]).toEqual([0, expect.stringMatching(/^Not run\. /)]);
  });
}
