// Each way that a tool can run under the AI SDK leaves one run in the record, on each version.

import { setTimeout as sleep } from "node:timers/promises";
import { ASK, advance, begin, expect, gate, itemOf, outline, workOf } from "../fixtures.js";
import { ownTool, partsOf, transportChat, turnChat } from "./ai-sdk-chats.js";

const calling = (...names: string[]) => names.map((name) => ({ name }));

const fail = () => Promise.reject(new Error("The disk is full."));

const guarded = ({ chatplan }, plan, tools: object, options?: object) => ({
  ...chatplan.planTools(plan),
  ...chatplan.guardTools(plan, tools, options),
});

/** Gives the page's open call its result. */
async function answerInPage(chat, result: object) {
  const { toolCallId } = partsOf(chat).findLast(({ state }) => state === "input-available");
  await chat.addToolOutput({ tool: "locate", toolCallId, ...result });
}

/** The traits are those of `aiSdkCases`. */
export function aiSdkRecords(test, { approvals = true, early = false } = {}) {
  for (const [name, open] of Object.entries({ planTurn: turnChat, planTransport: transportChat })) {
    /** The route's tools, none of them given to `guardTools`. */
    const plain = (sdk, plan, tools: object) => ({
      tools: { ...sdk.chatplan.planTools(open === turnChat ? plan : undefined), ...tools },
    });

    test(`${name}: a tool that guardTools was not given is recorded, but no call that never started`, async ({
      sdk,
      model,
      plan,
    }) => {
      const picky = sdk.ai.jsonSchema(
        { type: "object" },
        { validate: () => ({ success: false, error: new Error("No.") }) },
      );
      const settings = plain(sdk, plan, {
        search: ownTool(sdk, { execute: () => sleep(20, "Found.") }),
        mcp: ownTool(sdk, { execute: () => sleep(10, { isError: true, content: [] }) }),
        deploy: ownTool(sdk, { execute: fail }),
        book: { inputSchema: picky, execute: () => "Booked." },
      });
      model.play([
        { calls: [begin("Ship"), ...calling("search", "mcp", "deploy", "book", "missing")] },
        () => ({ calls: [advance(plan, "Ship")] }),
        ASK,
      ]);
      await open(sdk, { model, plan, settings }).sendMessage({ text: "Go" });
      expect([workOf(plan, "Ship"), outline(plan)]).toEqual([
        ["search 0/1", "mcp 1/1", "deploy 1/1"],
        ["Ship: in_progress"],
      ]);
    });

    test(`${name}: the provider's tool is recorded on the step that it ran under`, async ({
      sdk,
      model,
      plan,
    }) => {
      const settings = plain(sdk, plan, { web_search: sdk.webSearch });
      model.play([
        { calls: [begin("Look", "Book")] },
        () => ({ searches: ["failed", "found"], calls: [advance(plan, "Look", "Book")] }),
        { searches: ["found"], ...ASK },
      ]);
      await open(sdk, { model, plan, provider: sdk.anthropicModel, settings }).sendMessage({ text: "Go" });
      expect([workOf(plan, "Look"), workOf(plan, "Book")]).toEqual([["web_search 1/2"], ["web_search 0/1"]]);
    });

    test(`${name}: the page's tool counts once, also when a reload sends its result again`, async ({
      sdk,
      model,
      plan,
    }) => {
      const settings = plain(sdk, plan, {
        locate: ownTool(sdk, {}),
        search: ownTool(sdk, { execute: () => "Found." }),
      });
      model.play([{ calls: [begin("Ship"), ...calling("search", "locate", "missing")] }, ASK]);
      const chat = open(sdk, { model, plan, settings });
      await chat.sendMessage({ text: "Go" });
      await answerInPage(chat, { output: "Oslo" });
      const messages = structuredClone(chat.messages);
      await chat.sendMessage();
      expect(workOf(plan, "Ship")).toEqual(["search 0/1", "locate 0/1"]);

      model.play([ASK, ASK]);
      const reloaded = open(sdk, { model, plan: { ...plan }, settings, chat: { messages } });
      await reloaded.sendMessage();
      await reloaded.sendMessage({ text: "Yes" });
      expect(workOf(plan, "Ship")).toEqual(["search 0/1", "locate 0/1"]);
      const lines = partsOf(chat)
        .filter(({ type }) => type.startsWith("data-"))
        .map((part) => [sdk.chatplan.isPlanPart(part), sdk.chatplan.describePlanPart(part)]);
      expect(lines).toEqual([[true, undefined]]);
    });

    for (const [how, next] of Object.entries({
      "as the answer goes on": undefined,
      "with the user's next message": { text: "Go on" },
    })) {
      test(`${name}: a failure in the page that comes ${how} stands against a finish`, async ({
        sdk,
        model,
        plan,
      }) => {
        model.play([
          { calls: [begin("Ship"), { name: "locate" }] },
          () => ({ calls: [advance(plan, "Ship")] }),
          ASK,
          ASK,
        ]);
        const chat = open(sdk, { model, plan, settings: plain(sdk, plan, { locate: ownTool(sdk, {}) }) });
        await chat.sendMessage({ text: "Go" });
        await answerInPage(chat, { state: "output-error", errorText: "No signal." });
        await chat.sendMessage(next);
        expect([workOf(plan, "Ship"), outline(plan)]).toEqual([["locate 1/1"], ["Ship: in_progress"]]);
        await (next ? chat.regenerate() : chat.sendMessage());
        expect(workOf(plan, "Ship")).toEqual(["locate 1/1"]);
      });
    }

    for (const wraps of approvals && !(early && open === transportChat) ? [true, false] : []) {
      test(`${name}: an approved call is a run, and a denied one is none (${wraps ? "guarded" : "plain"})`, async ({
        sdk,
        model,
        plan,
      }) => {
        const tools = { deploy: ownTool(sdk, { needsApproval: true, execute: () => "Deployed." }) };
        const settings = wraps ? { tools: guarded(sdk, plan, tools) } : plain(sdk, plan, tools);
        model.play([
          { calls: [begin("Ship")] },
          { calls: calling("deploy") },
          { calls: calling("deploy") },
          ASK,
        ]);
        const chat = open(sdk, { model, plan, settings });
        await chat.sendMessage({ text: "Go" });
        for (const approved of [true, false]) {
          await chat.addToolApprovalResponse({ id: partsOf(chat).at(-1).approval.id, approved });
          await chat.sendMessage();
        }
        expect([model.requests.length, workOf(plan, "Ship")]).toEqual([4, ["deploy 0/1"]]);
      });
    }
  }

  test("a tool that streams is one run, which fails if it breaks off, and still streams unguarded", async ({
    sdk,
    model,
    plan,
  }) => {
    async function* upload() {
      yield "Half.";
      await fail();
    }
    async function* progress() {
      yield* ["Half.", "All."];
    }
    const own = {
      upload: ownTool(sdk, { execute: upload }),
      watch: ownTool(sdk, { execute: () => progress() }),
    };
    const tools = guarded(sdk, plan, own, { unguarded: ["watch"] });
    model.play([{ calls: [begin("Ship"), ...calling("upload", "watch")] }, ASK]);
    const messages = [{ id: "ask", role: "user", parts: [{ type: "text", text: "Go" }] }];
    const ask = (turn) => sdk.ai.streamText({ ...turn, model: sdk.openaiModel(model), tools });
    const partial = [];
    for await (const chunk of sdk.chatplan.planTurn(plan, { messages }, ask)) {
      if (chunk.preliminary) partial.push(chunk.output);
    }
    expect([workOf(plan, "Ship"), partial.sort()]).toEqual([
      ["upload 1/1", "watch 0/1"],
      ["All.", "Half.", "Half."],
    ]);
  });

  test("Stop keeps the runs that had finished, and one that it cuts short is no failure", async ({
    sdk,
    model,
    plan,
  }) => {
    const { pause, reached } = gate();
    async function deploy(_input, { abortSignal }) {
      await sleep(20);
      void pause();
      await sleep(60_000, undefined, { signal: abortSignal });
    }
    const own = {
      deploy: ownTool(sdk, { execute: deploy }),
      search: ownTool(sdk, { execute: () => "Found." }),
    };
    model.play([{ calls: [begin("Ship"), ...calling("deploy", "search")] }]);
    const chat = turnChat(sdk, { model, plan, settings: { tools: guarded(sdk, plan, own) } });
    const answered = chat.sendMessage({ text: "Go" });
    await reached;
    await Promise.all([chat.stop(), answered]);
    await expect.poll(() => plan.status().activity).toBe("idle");
    expect(workOf(plan, "Ship")).toEqual(["search 0/1"]);
  });

  for (const turn of [true, false]) {
    test(`${turn ? "in a turn" : "with no turn"}, a response costs two commands, and a failure stands against a finish`, async ({
      sdk,
      model,
      plan,
    }) => {
      const commands = [];
      const counted = {
        ...plan,
        turn: (command, request) => commands.push(model.requests.length) && plan.turn(command, request),
      };
      const own = {
        deploy: ownTool(sdk, { execute: fail }),
        search: ownTool(sdk, { execute: () => "Found." }),
      };
      // On an early version a guarded call runs only under planTurn.
      const unguarded = early && !turn ? ["search", "deploy"] : ["search"];
      const tools = guarded(sdk, counted, own, { unguarded });
      model.play([
        { calls: [...calling("search", "search", "deploy"), begin("Ship")] },
        () => ({ calls: [advance(plan, "Ship")] }),
        ASK,
      ]);
      if (turn)
        await turnChat(sdk, { model, plan: counted, settings: { tools } }).sendMessage({ text: "Go" });
      else
        await sdk.ai.generateText({
          model: sdk.openaiModel(model),
          tools,
          prompt: "Go",
          stopWhen: sdk.ai.stepCountIs(3),
        });
      expect([workOf(plan, "Ship"), itemOf(plan, "Ship").status]).toEqual([
        ["search 0/2", "deploy 1/1"],
        "in_progress",
      ]);
      expect(commands.filter((response) => response === 1)).toHaveLength(2);
    });
  }

  test("planTransport records a result that only a resumed stream brings", async ({ sdk, plan }) => {
    await plan.turn("apply", { calls: [{ name: "todo_write", args: JSON.stringify(begin("Ship").args) }] });
    const chunks = [
      { type: "start-step" },
      { type: "tool-input-available", toolCallId: "a", toolName: "search", input: {} },
      { type: "tool-output-available", toolCallId: "a", output: "Found." },
      { type: "finish-step" },
      { type: "finish" },
    ];
    const transport = sdk.chatplan.planTransport(
      { reconnectToStream: async () => ReadableStream.from(chunks) },
      { get: () => plan },
    );
    for (const _tab of [1, 2])
      await (await transport.reconnectToStream({ chatId: "chat" })).pipeTo(new WritableStream());
    await expect.poll(() => plan.status().activity).toBe("idle");
    expect(workOf(plan, "Ship")).toEqual(["search 0/1"]);
  });

  if (early) return;

  test("planTransport leaves the record to a route that has a plan of its own, also after a reload", async ({
    sdk,
    model,
    plan,
  }) => {
    const settings = {
      tools: guarded(sdk, { ...plan }, { deploy: ownTool(sdk, { execute: () => "Deployed." }) }),
      stopWhen: sdk.ai.stepCountIs(5),
    };
    model.play([{ calls: [begin("Ship"), { name: "deploy" }] }, ASK, { calls: calling("deploy") }, ASK]);
    const chat = transportChat(sdk, { model, plan, settings });
    await chat.sendMessage({ text: "Go" });
    await transportChat(sdk, {
      model,
      plan: { ...plan },
      settings,
      chat: { messages: chat.messages },
    }).sendMessage({ text: "Again" });
    expect(workOf(plan, "Ship")).toEqual(["deploy 0/2"]);
  });
}
