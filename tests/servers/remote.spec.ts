import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, isStepCount } from "ai";
import { planTools } from "../../web/src/agent/ai-sdk/index.js";
import { startModel } from "../agent/model-server.js";
import { numbered, titles } from "./support/chat.js";
import { expect, onBothServers, test } from "./support/fixtures.js";

/** A network that loses the first reply to each call, after the server has applied it. */
function losingFirstReplies() {
  const seen = new Set<string | null>();
  return async (url: string, init: RequestInit) => {
    const key = new Headers(init.headers).get("idempotency-key");
    const response = await fetch(url, init);
    if (seen.has(key)) return response;
    seen.add(key);
    await response.text();
    throw new TypeError("The reply was lost.");
  };
}

/** A network on which each request takes less time than the one before, so any two at once swap places. */
function overtaking(carry: (url: string, init: RequestInit) => Promise<Response>) {
  let delay = 120;
  return async (url: string, init: RequestInit) => {
    delay = Math.max(delay - 20, 0);
    await new Promise((resolve) => setTimeout(resolve, delay));
    return carry(url, init);
  };
}

onBothServers(() => {
  test("a model's parallel calls apply once each and in order, though replies are lost", async ({ chat }) => {
    const steps = numbered("Step", 5);
    const calls = steps.map((title) => ({ name: "todo_add", args: { group: "Task", title } }));
    const model = await startModel([{ calls }, { text: "Planned." }]);
    const { steps: turns } = await generateText({
      model: createOpenAICompatible({ name: "test", baseURL: model.url })("test"),
      tools: planTools(chat.agent({ fetch: overtaking(losingFirstReplies()) })),
      prompt: "Plan it.",
      stopWhen: isStepCount(2),
    }).finally(() => model.close());

    const snapshot = await chat.snapshot();
    expect(titles(snapshot)).toEqual(steps);
    expect(turns[0]?.toolResults.map(({ output }) => output)).toEqual(
      snapshot.groups[0]?.todos.map(({ id }) => expect.stringContaining(id)),
    );
  });

  test("it clears finished tasks with the role user, and only then", async ({ chat }) => {
    await chat.agent().call("todo_add", { group: "Task", title: "Step", status: "done" });
    const as = (roles) => chat.agent({ token: () => chat.token(roles) }).user;
    await expect(as(["agent"]).clearFinished()).rejects.toMatchObject({ code: "denied" });
    expect(await as(["user"]).clearFinished()).toMatchObject({ ok: true, text: "Cleared 1 finished item." });
    expect(titles(await chat.snapshot())).toEqual([]);
  });

  test("calls with no callId are safe to retry, and two equal ones are two calls", async ({ chat }) => {
    const agent = chat.agent({ fetch: losingFirstReplies() });
    const add = () => agent.call("todo_add", { group: "Task", title: "Again" });
    const { item } = await chat.post("/user/add", { title: "Mine" });
    const [first] = await Promise.all([add(), add()]);
    expect(titles(await chat.snapshot())).toEqual(["Again", "Again", "Mine"]);
    expect(first, "the news in the lost reply").toMatchObject({
      hints: expect.arrayContaining([{ code: "user_added", id: item.id }]),
    });
  });

  for (const method of ["beginTurn", "checkpoint", "rewind"] as const) {
    test(`a copy of ${method} that arrives late does nothing`, async ({ chat }) => {
      await chat.post("/checkpoint", { key: "turn" });
      let late: (() => Promise<Response>) | undefined;
      const agent = chat.agent({
        fetch: (url, init) => {
          if (late) return fetch(url, init);
          late = () => fetch(url, { ...init, signal: null });
          throw new TypeError("The connection broke.");
        },
      });
      await agent[method]("turn");
      await agent.call("todo_add", { group: "Task", title: "Step" });
      expect((await late?.())?.status).toBe(200);
      expect(await agent.brief()).toMatchObject({ open: 1, actionable: true });
      await agent.rewind("turn");
      expect(await chat.outline()).toBe("");
    });
  }

  test("any tool name and callId that a model sends reaches the engine", async ({ chat }) => {
    const agent = chat.agent();
    for (const tool of ["", ".", "..", "../brief", "a/b?c", "\ud800", "x".repeat(50_000)]) {
      expect(await agent.call(tool, {}), tool.slice(0, 9)).toMatchObject({ error: { code: "unknown_tool" } });
    }
    const callIds = [
      "a, b",
      "a,b",
      "100%",
      "línea\n2",
      "\ud800",
      "x".repeat(50_000),
      `${"x".repeat(50_000)}y`,
    ];
    for (const callId of [...callIds, ...callIds]) {
      await agent.call("todo_add", '```json\n{"group":"Task","title":"Step"}\n```', { callId });
    }
    expect(titles(await chat.snapshot())).toHaveLength(callIds.length);
  });

  test("review, named agents, links and news apply once each, though replies are lost", async ({ chat }) => {
    const lead = chat.agent({ fetch: losingFirstReplies() });
    const scout = lead.agent("a/ñ 🚀");
    const { item: mine } = await chat.post("/user/add", { title: "Mine" });
    expect((await lead.news()).hints).toEqual([{ code: "user_added", id: mine.id }]);

    const { item } = await scout.call("todo_add", { group: "Task", title: "Look", status: "in_progress" });
    await scout.attach({ title: "Log", url: "https://example.com/log" });
    expect((await chat.snapshot()).groups[0].todos).toMatchObject([
      { agent: scout.name, links: [{ title: "Log" }] },
    ]);
    await scout.release();
    expect((await chat.snapshot()).groups[0].todos).toMatchObject([{ id: item.id, status: "pending" }]);

    await lead.beginTurn("turn", { review: true });
    expect([await chat.agent().brief({ turn: true }), await chat.agent().brief()]).toMatchObject([
      { open: 0 },
      { open: 2 },
    ]);
    await lead.call("todo_add", { group: "Next", title: "Draft" });
    expect(await lead.mayWork()).toMatchObject({ error: { code: "needs_approval" } });
  });

  test("a token that is refused is fetched once more, then the call is denied", async ({ chat }) => {
    const tokens = ["stale", await chat.token(["agent"]), "stale", "stale"];
    const agent = chat.agent({ token: () => tokens.shift() ?? "" });
    expect(await agent.call("todo_list")).toMatchObject({ ok: true });
    await expect(agent.call("todo_list")).rejects.toMatchObject({ name: "ChatplanError", code: "denied" });
    expect(tokens).toEqual([]);
    const asUser = chat.agent({ token: await chat.token(["user"]) });
    await expect(asUser.brief()).rejects.toMatchObject({ code: "denied", message: /role agent/ });
  });
});
