// What is particular to LangChain: checkpoints, interrupts and other middleware. The test gives `langchain`.

import { memoryStore } from "../../servers/embedded/memory-store.js";
import { ASK, add, begin, expect, gate, idOf, outline, results, told, workOf } from "../fixtures.js";

const DONE = { text: "Done." };
const THREAD = { configurable: { thread_id: "chat" } };

const ask = (content: string) => ({ messages: [{ role: "user", content }] });

function agentOf(
  { lc, chatplan, chatModel, ownTool, MemorySaver },
  { model, plans, others = [], deploy = () => "Deployed.", tools = [] },
) {
  return lc.createAgent({
    model: chatModel(model),
    systemPrompt: "You are a travel agent.",
    tools: [ownTool("deploy", deploy), ...tools],
    checkpointer: new MemorySaver(),
    middleware: [...others, chatplan.planMiddleware(plans)],
  });
}

export function langchainCases(test) {
  test("the example's routes answer and delete for a thread's owner alone", async ({ langchain, model }) => {
    const authorize = (_request, threadId) => (threadId === "mine" ? ["user"] : []);
    const plans = langchain.createPlanServer({ store: memoryStore(), authorize });
    const routes = langchain.threadRoutes(langchain.chatModel(model), [], plans);
    const request = () =>
      new Request("http://127.0.0.1/", { method: "POST", body: JSON.stringify(ask("Go")) });
    const groups = async () => (await plans.get("mine").snapshot()).groups;

    for (const route of Object.values(routes))
      await expect(route(request(), "theirs")).rejects.toMatchObject({ code: "denied" });
    model.play([{ calls: [begin("Book")] }, ASK]);
    expect(await (await routes.POST(request(), "mine")).text()).toBe(ASK.text);
    expect(await groups()).toHaveLength(1);
    await routes.DELETE(request(), "mine");
    expect(await groups()).toEqual([]);
  });

  test("the app's prompt comes first, and the plan's messages can be hidden", async ({
    langchain,
    model,
    plans,
  }) => {
    model.play([{ calls: [begin("Book")] }, DONE, ASK]);
    const { messages } = await agentOf(langchain, { model, plans }).invoke(ask("Go"), THREAD);
    expect(model.requests[2].system).toMatch(/^You are a travel agent\.\n\n# /);
    const shown = messages.filter((message) => !langchain.chatplan.isPlanMessage(message));
    expect([messages.length, ...shown.map(({ text }) => text)]).toEqual([6, "Go", DONE.text, ASK.text]);
  });

  test("a run with no thread id says what it lacks", async ({ langchain, model, plans }) => {
    const { lc, chatplan, chatModel } = langchain;
    const agent = lc.createAgent({ model: chatModel(model), middleware: [chatplan.planMiddleware(plans)] });
    await expect(agent.invoke(ask("Go"))).rejects.toThrow("no thread id");
  });

  for (const [name, moves] of Object.entries({
    "a loop": [{ calls: [begin("Book")] }, { calls: [{ name: "todo_list" }] }],
    "a reminder": [{ calls: [begin("Book")] }, DONE],
  })) {
    test(`the app's limit on model calls holds against ${name}`, async ({
      langchain,
      model,
      plans,
      plan,
    }) => {
      model.play(moves);
      const others = [langchain.lc.modelCallLimitMiddleware({ runLimit: 2, exitBehavior: "end" })];
      await agentOf(langchain, { model, plans, others }).invoke(ask("Go"), THREAD);
      expect(model.requests).toHaveLength(2);
      await expect.poll(() => plan.status().activity).toBe("idle");
    });
  }

  for (const interruptMode of ["batch", "per_call"]) {
    const options = { interruptOn: { deploy: true }, ...(interruptMode === "per_call" && { interruptMode }) };
    const resume = interruptMode === "batch" ? { decisions: [{ type: "approve" }] } : { type: "approve" };

    test(`an approval (${interruptMode}) waits, and resuming applies each call once`, async ({
      langchain,
      model,
      plans,
      plan,
    }) => {
      let runs = 0;
      model.play([{ calls: [add("Book"), { name: "deploy" }] }, DONE]);
      const others = [langchain.lc.humanInTheLoopMiddleware(options)];
      const agent = agentOf(langchain, { model, plans, others, deploy: () => `${++runs}` });
      await agent.invoke(ask("Go"), THREAD);
      await expect.poll(() => plan.status().activity).toBe("waiting");

      await agent.invoke(new langchain.Command({ resume }), THREAD);
      expect([outline(plan), runs, plan.status().activity]).toEqual([["Book: pending"], 1, "idle"]);
    });

    test(`nobody is asked to approve (${interruptMode}) a call that the guard stops`, async ({
      langchain,
      model,
      plans,
      plan,
    }) => {
      let runs = 0;
      const hold = () => plan.steer.hold(idOf(plan, "Ship")).then(() => ({ calls: [{ name: "deploy" }] }));
      model.play([{ calls: [begin("Build", "Ship")] }, hold, ASK]);
      const others = [langchain.lc.humanInTheLoopMiddleware(options)];
      const state = await agentOf(langchain, { model, plans, others, deploy: () => `${++runs}` }).invoke(
        ask("Go"),
        THREAD,
      );

      const [response, result] = state.messages.slice(3);
      expect([state.__interrupt__, runs]).toEqual([undefined, 0]);
      expect([response.tool_calls[0].name, result.name, result.status]).toEqual([
        "deploy",
        "deploy",
        "error",
      ]);
      expect(model.requests[2].messages[3].calls[0].name).toBe("deploy");
      const shown = state.messages.filter((message) => !langchain.chatplan.isPlanMessage(message));
      expect(shown.map(({ text }) => text)).toEqual(["Go", ASK.text]);
    });

    test(`a hold that comes while a call awaits approval (${interruptMode}) stops it`, async ({
      langchain,
      model,
      plans,
      plan,
    }) => {
      let runs = 0;
      model.play([{ calls: [begin("Ship")] }, { calls: [{ name: "todo_list" }, { name: "deploy" }] }, ASK]);
      const others = [langchain.lc.humanInTheLoopMiddleware(options)];
      const agent = agentOf(langchain, { model, plans, others, deploy: () => `${++runs}` });
      await agent.invoke(ask("Go"), THREAD);
      await plan.steer.hold(idOf(plan, "Ship"));

      await agent.invoke(new langchain.Command({ resume }), THREAD);
      expect([runs, results(model.requests[2]).at(-1)]).toEqual([0, expect.stringMatching(/^Not run\. /)]);
    });
  }

  test("an approved call is a run, and a rejected one is none", async ({ langchain, model, plans, plan }) => {
    const deploy = { calls: [{ name: "deploy" }] };
    model.play([{ calls: [begin("Ship")] }, deploy, deploy, ASK]);
    const others = [langchain.lc.humanInTheLoopMiddleware({ interruptOn: { deploy: true } })];
    const agent = agentOf(langchain, { model, plans, others });
    await agent.invoke(ask("Go"), THREAD);
    for (const type of ["approve", "reject"]) {
      await agent.invoke(new langchain.Command({ resume: { decisions: [{ type }] } }), THREAD);
    }
    expect([model.requests.length, workOf(plan, "Ship")]).toEqual([4, ["deploy 0/1"]]);
  });

  test("a result with the status error fails, and a call that never started is no run", async ({
    langchain,
    model,
    plans,
    plan,
  }) => {
    const { lc, ownTool } = langchain;
    const refusal = (_, { toolCallId }) =>
      new lc.ToolMessage({ content: "No.", status: "error", tool_call_id: toolCallId });
    const schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
    const tools = [
      ownTool("upload", refusal),
      ownTool("mcp", () => ({ isError: true, content: [] })),
      lc.tool(() => "Booked.", { name: "book", description: "Book", schema }),
    ];
    model.play([
      { calls: [begin("Ship"), ...["upload", "mcp", "book", "missing"].map((name) => ({ name }))] },
      ASK,
    ]);
    await agentOf(langchain, { model, plans, tools }).invoke(ask("Go"), THREAD);
    expect(workOf(plan, "Ship")).toEqual(["upload 1/1", "mcp 1/1"]);
  });

  test("a tool that interrupts counts once it has run, and one that ends the run by throwing counts too", async ({
    langchain,
    model,
    plans,
    plan,
  }) => {
    const deploy = () => Promise.reject(new Error("Down."));
    const tools = [langchain.ownTool("confirm", () => langchain.interrupt("Sure?"))];
    model.play([{ calls: [begin("Ship"), { name: "confirm" }] }, { calls: [{ name: "deploy" }] }]);
    const agent = agentOf(langchain, { model, plans, deploy, tools });
    await agent.invoke(ask("Go"), THREAD);
    await expect(agent.invoke(new langchain.Command({ resume: "Yes" }), THREAD)).rejects.toThrow("Down.");
    await expect.poll(() => workOf(plan, "Ship")).toEqual(["confirm 0/1", "deploy 1/1"]);
  });

  test("a tool that the provider ran is recorded", async ({ langchain, model, plans, plan }) => {
    const { lc, chatplan, chatModel } = langchain;
    const content = [
      { type: "server_tool_call", id: "a", name: "web_search", args: {} },
      { type: "server_tool_call_result", toolCallId: "a", status: "error", output: {} },
      { type: "text", text: ASK.text },
    ];
    const provider = lc.createMiddleware({
      name: "Provider",
      wrapModelCall: () => new lc.AIMessage({ content, response_metadata: { output_version: "v1" } }),
    });
    await plan.call("todo_write", begin("Ship").args);
    const middleware = [chatplan.planMiddleware(plans), provider];
    await lc.createAgent({ model: chatModel(model), middleware }).invoke(ask("Go"), THREAD);
    expect(workOf(plan, "Ship")).toEqual(["web_search 1/1"]);
  });

  test("a run that is slow in another middleware does not take its turn back from a newer one", async ({
    langchain,
    model,
    plans,
    plan,
  }) => {
    const slow = gate();
    model.play([{ calls: [begin("Paris")] }, { calls: [begin("Rome")] }, ASK]);
    const others = [
      langchain.lc.createMiddleware({ name: "Slow", afterModel: () => slow.pause().then(() => undefined) }),
    ];
    const old = agentOf(langchain, { model, plans, others }).invoke(ask("Book Paris"), THREAD);
    await slow.reached;
    await expect.poll(() => plan.status().activity).toBe("waiting");
    await agentOf(langchain, { model, plans }).invoke(ask("Book Rome"), THREAD);
    slow.release();
    await old;
    expect([outline(plan), model.requests.length]).toEqual([["Rome: in_progress"], 3]);
  });

  test("Stop during a tool leaves a thread that the next message can use", async ({
    langchain,
    model,
    plans,
    plan,
  }) => {
    const { pause, reached, release } = gate();
    model.play([{ calls: [begin("Book"), { name: "deploy" }] }, DONE]);
    const agent = agentOf(langchain, { model, plans, deploy: pause });
    const stop = new AbortController();
    const answered = agent.invoke(ask("Go"), { ...THREAD, signal: stop.signal });
    await reached;
    stop.abort();
    await expect(answered).rejects.toThrow();
    await expect.poll(() => plan.status().activity).toBe("idle");
    release();

    await agent.invoke(ask("Forget that"), THREAD);
    expect(workOf(plan, "Book")).toEqual([]);
    expect([told(model.requests[1]), results(model.requests[1])[1]]).toEqual([
      ["Go", "Forget that"],
      expect.stringContaining("interrupted"),
    ]);
  });

  test("arguments that are not JSON reach the engine, and an odd call id is replaced in later turns", async ({
    langchain,
    model,
    plans,
    plan,
  }) => {
    const args = `\`\`\`json\n${JSON.stringify(add("Book").args)}\n\`\`\``;
    model.play([{ calls: [{ name: "todo_add", args, id: "functions.todo_add:0" }] }, ASK, ASK]);
    const agent = agentOf(langchain, { model, plans });
    await agent.invoke(ask("Go"), THREAD);
    await agent.invoke(ask("Yes"), THREAD);
    const ids = model.requests.slice(1).map(({ messages }) => messages[1].calls[0].id);
    expect([outline(plan), ...ids]).toEqual([
      ["Book: pending"],
      "functions.todo_add:0",
      expect.stringMatching(/^\w+$/),
    ]);
  });
}
