// What is particular to AG-UI, with backends that send what each case says. The test gives `agUi`.

import { add, advance, begin, expect, gate, idOf, itemOf, outline, workOf } from "../fixtures.js";

const called = (id: string, { name, args }) => [
  {
    type: "TOOL_CALL_CHUNK",
    parentMessageId: `message-${id}`,
    toolCallId: id,
    toolCallName: name,
    delta: JSON.stringify(args ?? {}),
  },
];
const said = (id: string, delta: string) => [{ type: "TEXT_MESSAGE_CHUNK", messageId: id, delta }];
const result = (toolCallId: string, content = "Found.") => ({
  type: "TOOL_CALL_RESULT",
  messageId: `result-${toolCallId}`,
  toolCallId,
  content,
});

const PAGES_TOOLS = { tools: [{ name: "deploy", description: "Deploy", parameters: { type: "object" } }] };

/** An agent whose backend plays one of `runs` each time, and the inputs that the backend got. */
function scripted({ backend, chatplan, client }, plan, runs: { events: object[]; finish?: object }[]) {
  const inputs = [];
  const config = backend(async function* (input) {
    const { threadId, runId } = input;
    const { events, finish } = runs[inputs.push(input) - 1];
    yield { type: "RUN_STARTED", threadId, runId, input };
    yield* events;
    yield { type: "RUN_FINISHED", threadId, runId, ...finish };
  });
  const agent = new client.HttpAgent({
    ...config,
    initialMessages: [{ id: "ask", role: "user", content: "Go" }],
  });
  return { agent: agent.use(chatplan.planMiddleware(plan)), inputs };
}

export function agUiCases(test) {
  test("the example keeps each account's threads apart, and deletes one", async ({ agUi }) => {
    const storage = agUi.memoryStorage();
    const [alice, bob] = ["alice", "bob"].map((account) => agUi.threadsOf(account, { storage }));
    const runs = [called("a", add("Book")), said("b", "Shall I go on?")];
    const config = agUi.backend(async function* ({ threadId, runId }) {
      yield { type: "RUN_STARTED", threadId, runId };
      yield* runs.shift();
      yield { type: "RUN_FINISHED", threadId, runId };
    });
    const initialMessages = [{ id: "ask", role: "user", content: "Go" }];
    await alice.agentFor({ ...config, threadId: "thread", initialMessages }).runAgent();
    expect([(await alice.plans.list()).length, await bob.plans.list()]).toEqual([1, []]);
    await alice.deleteThread("thread");
    expect(await alice.plans.list()).toEqual([]);
  });

  test("the client sees one run, whose plan messages it can hide, and the backend keeps its state", async ({
    agUi,
    plan,
  }) => {
    await plan.user.add({ title: "Feed the cat" });
    const usage = [{ inputTokens: 5 }];
    const { agent, inputs } = scripted(agUi, plan, [
      {
        events: [{ type: "STATE_SNAPSHOT", snapshot: { city: "Oslo" } }, ...called("a", add("Book"))],
        finish: { usage, outcome: { type: "success", pendingToolCallIds: ["a"] } },
      },
      { events: said("b", "Shall I?"), finish: { usage } },
    ]);
    const seen = [];
    const onEvent = ({ event }) => void (event.type.startsWith("RUN_") && seen.push(event));
    await agent.runAgent({ runId: "run" }, { onEvent });

    expect(seen).toMatchObject([
      { type: "RUN_STARTED", runId: "run" },
      { type: "RUN_FINISHED", runId: "run", usage: [...usage, ...usage] },
    ]);
    expect(inputs.map(({ runId, state }) => [runId, state])).toEqual([
      ["run", {}],
      ["run-2", { city: "Oslo" }],
    ]);
    expect(agent.messages.map(({ role }) => role)).toEqual([
      "user",
      "developer",
      "assistant",
      "tool",
      "assistant",
    ]);
    expect(agent.messages[1].content).toBe(inputs[0].messages[1].content);
    const shown = agent.messages.filter((message) => !agUi.chatplan.isPlanMessage(message, agent.messages));
    expect(shown.map(({ content }) => content)).toEqual(["Go", "Shall I?"]);
  });

  test("an interrupt waits, and resuming it does not rewind", async ({ agUi, plan }) => {
    const outcome = { type: "interrupt", interrupts: [{ id: "ok", reason: "tool_call", toolCallId: "b" }] };
    const { agent, inputs } = scripted(agUi, plan, [
      { events: called("a", add("Book")) },
      { events: called("b", { name: "pay" }), finish: { outcome } },
      { events: [result("b", "Paid."), ...called("c", add("Pack"))] },
      { events: said("d", "Done.") },
    ]);
    await agent.runAgent();
    expect(plan.status().activity).toBe("waiting");

    await agent.runAgent({ resume: [{ interruptId: "ok", status: "resolved" }] });
    expect(inputs.map(({ resume }) => resume?.length ?? 0)).toEqual([0, 0, 1, 0]);
    expect(inputs[2].messages.at(-1).role).toBe("assistant");
    expect([outline(plan), plan.status().activity]).toEqual([["Book: pending", "Pack: pending"], "idle"]);
  });

  test("a run that ends in an interrupt has its plan calls applied and its frontend calls guarded", async ({
    agUi,
    plan,
  }) => {
    await plan.call("todo_write", begin("Build", "Ship").args);
    await plan.steer.hold(idOf(plan, "Ship"));
    const outcome = { type: "interrupt", interrupts: [{ id: "ok", reason: "input_required" }] };
    const events = [...called("a", add("Book")), ...called("b", { name: "deploy" })];
    const { agent } = scripted(agUi, plan, [{ events, finish: { outcome } }]);
    await agent.runAgent(PAGES_TOOLS);

    const stopped = agent.messages.find(({ toolCallId }) => toolCallId === "b");
    expect([outline(plan).at(-1), stopped.content]).toEqual([
      "Book: pending",
      expect.stringMatching(/^Not run\. /),
    ]);
    const shown = agent.messages.filter((message) => !agUi.chatplan.isPlanMessage(message, agent.messages));
    expect([shown.map(({ content }) => content), plan.status().activity]).toEqual([["Go"], "waiting"]);
  });

  test("a run that breaks off leaves the app no frontend call to run", async ({ agUi, plan }) => {
    const config = agUi.backend(async function* ({ threadId, runId }) {
      yield { type: "RUN_STARTED", threadId, runId };
      yield* [...called("a", { name: "deploy" }), ...called("b", add("Book"))];
    });
    const initialMessages = [{ id: "ask", role: "user", content: "Go" }];
    const agent = new agUi.client.HttpAgent({ ...config, initialMessages }).use(
      agUi.chatplan.planMiddleware(plan),
    );
    await agent.runAgent(PAGES_TOOLS).catch(() => {});
    const answer = agent.messages.find(({ toolCallId }) => toolCallId === "a");
    expect([outline(plan), answer?.content]).toEqual([[], expect.stringContaining("interrupted")]);
  });

  test("a backend that stops at its own cap is not run again", async ({ agUi, plan }) => {
    const start = { name: "todo_add", args: { ...add("Book").args, status: "in_progress" } };
    const { agent, inputs } = scripted(agUi, plan, [
      { events: called("a", start) },
      { events: [...called("b", { name: "search" }), result("b")] },
    ]);
    await agent.runAgent();
    expect([inputs.length, outline(plan), plan.status().activity]).toEqual([
      2,
      ["Book: in_progress"],
      "idle",
    ]);
  });

  test("the backend's results go on the step that they were for, and MCP's error is a failure", async ({
    agUi,
    plan,
  }) => {
    await plan.call("todo_write", begin("Build", "Ship").args);
    const { agent } = scripted(agUi, plan, [
      {
        events: [
          ...called("a", { name: "search" }),
          result("a"),
          ...called("b", advance(plan, "Build", "Ship")),
          ...called("c", { name: "upload" }),
          result("c", '{"isError": true}'),
        ],
      },
      {
        events: [
          ...called("d", { name: "upload" }),
          result("d", "Not run. It is held."),
          ...called("e", advance(plan, "Ship")),
        ],
      },
      { events: said("f", "Shall I?") },
    ]);
    await agent.runAgent();
    expect([workOf(plan, "Build"), workOf(plan, "Ship")]).toEqual([["search 0/1"], ["upload 1/1"]]);
    expect(outline(plan)).toEqual(["Build: done", "Ship: in_progress"]);
  });

  test("a snapshot can mark a result as an error, and counts none twice", async ({ agUi, plan }) => {
    await plan.call("todo_write", begin("Build").args);
    const toolCalls = [{ id: "a", type: "function", function: { name: "search", arguments: "{}" } }];
    const messages = [
      { id: "ask", role: "user", content: "Go" },
      { id: "renamed", role: "assistant", toolCalls },
      { id: "failure", role: "tool", toolCallId: "a", content: "Down.", error: "Down." },
    ];
    const snapshot = { type: "MESSAGES_SNAPSHOT", messages };
    const { agent } = scripted(agUi, plan, [
      { events: [...called("a", { name: "search" }), result("a", "Down."), snapshot] },
      { events: [snapshot, ...said("b", "Shall I?")] },
    ]);
    await agent.runAgent();
    await agent.runAgent();
    expect(workOf(plan, "Build")).toEqual(["search 1/1"]);
  });

  test("Stop keeps the backend's results so far", async ({ agUi, plan }) => {
    await plan.call("todo_write", begin("Build").args);
    const { pause, release } = gate();
    const config = agUi.backend(async function* ({ threadId, runId }, signal) {
      yield { type: "RUN_STARTED", threadId, runId };
      yield* [...called("a", { name: "search" }), result("a"), ...called("b", { name: "upload" })];
      signal.addEventListener("abort", release);
      await pause();
    });
    const initialMessages = [{ id: "ask", role: "user", content: "Go" }];
    const agent = new agUi.client.HttpAgent({ ...config, initialMessages }).use(
      agUi.chatplan.planMiddleware(plan),
    );
    await agent.runAgent({}, { onToolCallResultEvent: () => agent.abortRun() }).catch(() => {});
    await expect.poll(() => workOf(plan, "Build")).toEqual(["search 0/1"]);
  });

  test("the page's results count once, though each call has its own message and the history comes again", async ({
    agUi,
    plan,
  }) => {
    await plan.call("todo_write", begin("Build").args);
    const { agent } = scripted(agUi, plan, [
      { events: [...called("a", { name: "deploy" }), ...called("b", { name: "deploy" })] },
      { events: said("c", "Shall I?") },
    ]);
    await agent.runAgent(PAGES_TOOLS);
    for (const toolCallId of ["a", "b"])
      agent.addMessage({ id: `to-${toolCallId}`, role: "tool", toolCallId, content: "Live." });
    const history = structuredClone(agent.messages);
    await agent.runAgent(PAGES_TOOLS);
    expect(workOf(plan, "Build")).toEqual(["deploy 0/2"]);

    const reloaded = scripted(agUi, { ...plan }, [{ events: said("d", "Shall I?") }]).agent;
    reloaded.setMessages(history);
    await reloaded.runAgent(PAGES_TOOLS);
    expect(workOf(plan, "Build")).toEqual(["deploy 0/2"]);
  });

  test("a failure in the page that only the user's next message brings still stands against a finish", async ({
    agUi,
    plan,
  }) => {
    await plan.call("todo_write", begin("Build").args);
    const { agent } = scripted(agUi, plan, [
      { events: called("a", { name: "deploy" }) },
      { events: called("b", advance(plan, "Build")) },
      { events: said("c", "Shall I?") },
      { events: said("d", "Shall I?") },
    ]);
    await agent.runAgent(PAGES_TOOLS);
    agent.addMessage({
      id: "failure",
      role: "tool",
      toolCallId: "a",
      content: "Error: Down.",
      error: "Down.",
    });
    agent.addMessage({ id: "again", role: "user", content: "Go on" });
    const history = structuredClone(agent.messages);
    await agent.runAgent(PAGES_TOOLS);
    expect(itemOf(plan, "Build")).toMatchObject({ status: "in_progress", lastFailed: true });

    agent.setMessages(history);
    await agent.runAgent(PAGES_TOOLS);
    expect(workOf(plan, "Build")).toEqual(["deploy 1/1"]);
  });

  test("news is kept when the backend cannot be reached", async ({ agUi, plan }) => {
    await plan.user.add({ title: "Feed the cat" });
    const fetch = async () => new Response("Down", { status: 503 });
    const initialMessages = [{ id: "ask", role: "user", content: "Go" }];
    const agent = new agUi.client.HttpAgent({ url: "http://127.0.0.1/agent", fetch, initialMessages });
    await expect(agent.use(agUi.chatplan.planMiddleware(plan)).runAgent()).rejects.toThrow("503");
    expect([agent.messages.at(-1).content, plan.status().activity]).toEqual([
      expect.stringContaining("cat"),
      "idle",
    ]);
  });
}
