// What is particular to AG-UI, with backends that send what each case says. The test gives `agUi`.

import { add, begin, expect, idOf, outline } from "../fixtures.js";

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
    const paid = { type: "TOOL_CALL_RESULT", messageId: "paid", toolCallId: "b", content: "Paid." };
    const { agent, inputs } = scripted(agUi, plan, [
      { events: called("a", add("Book")) },
      { events: called("b", { name: "pay" }), finish: { outcome } },
      { events: [paid, ...called("c", add("Pack"))] },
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
    await agent.runAgent({
      tools: [{ name: "deploy", description: "Deploy", parameters: { type: "object" } }],
    });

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
    const tools = [{ name: "deploy", description: "Deploy", parameters: { type: "object" } }];
    await agent.runAgent({ tools }).catch(() => {});
    const result = agent.messages.find(({ toolCallId }) => toolCallId === "a");
    expect([outline(plan), result?.content]).toEqual([[], expect.stringContaining("interrupted")]);
  });

  test("a backend that stops at its own cap is not run again", async ({ agUi, plan }) => {
    const start = { name: "todo_add", args: { ...add("Book").args, status: "in_progress" } };
    const result = { type: "TOOL_CALL_RESULT", messageId: "found", toolCallId: "b", content: "Found." };
    const { agent, inputs } = scripted(agUi, plan, [
      { events: called("a", start) },
      { events: [...called("b", { name: "search" }), result] },
    ]);
    await agent.runAgent();
    expect([inputs.length, outline(plan), plan.status().activity]).toEqual([
      2,
      ["Book: in_progress"],
      "idle",
    ]);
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
