import { Chat } from "@ai-sdk/react";
import {
  type ChatTransport,
  generateText,
  isStepCount,
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  lastAssistantMessageIsCompleteWithToolCalls,
  simulateReadableStream,
  tool,
  type UIMessage,
  type UIMessageChunk,
} from "ai";
import type { Plan } from "chatplan";
import { isPlanPart, planTools, planTransport, repairPlanCall } from "chatplan/ai-sdk";
import { toolDefinitions } from "chatplan/tools";
import { z } from "zod";
import {
  ASK,
  add,
  begin,
  expect,
  gate,
  mark,
  outline,
  results,
  test,
  told,
  watchActivity,
  write,
} from "./fixtures.js";
import { anthropicModel, inPage, openaiModel, viaRoute } from "./transports.js";

const chatOver = (transport: ChatTransport<UIMessage>, options: object = {}) =>
  new Chat({ id: "chat", transport, ...options });
const callsOf = (chat: Chat<UIMessage>) => chat.messages.flatMap(({ parts }) => parts).filter(isToolUIPart);
const altered = (plan: Plan, changes: Partial<Plan>) => {
  const changed = { ...plan, ...changes };
  return { get: () => changed };
};
const withTool = (name: string, more: object = {}) => ({
  tools: { ...planTools(), [name]: tool({ inputSchema: z.object({}), ...more }) },
});

test.describe("input", () => {
  const json = JSON.stringify(add("Book").args);
  const forms = { fenced: `\`\`\`json\n${json}\n\`\`\``, "double-encoded": JSON.stringify(json) };

  for (const [form, args] of Object.entries(forms)) {
    for (const repairToolCall of [repairPlanCall, undefined]) {
      test(`${form} arguments reach the engine, ${repairToolCall ? "with" : "without"} repairPlanCall`, async ({
        model,
        plans,
        plan,
      }) => {
        model.play([{ calls: [{ name: "todo_add", args }] }, ASK]);
        const inner = viaRoute(openaiModel(model), { repairToolCall });
        await chatOver(planTransport(inner, plans)).sendMessage({ text: "Go" });

        expect(outline(plan)).toEqual(["Book: pending"]);
        expect(results(model.requests[1])[0]).toContain(plan.snapshot().groups[0].todos[0].id);
        const sentBack = model.requests[1].messages[1].calls?.[0].args ?? "";
        expect(JSON.parse(sentBack)).toEqual(expect.any(Object));
      });
    }

    test(`${form} arguments reach the engine from generateText`, async ({ model, plan }) => {
      model.play([{ calls: [{ name: "todo_add", args }] }, ASK]);
      const tools = planTools(plan);
      await generateText({
        model: openaiModel(model),
        tools,
        repairToolCall: repairPlanCall,
        prompt: "Go",
        stopWhen: isStepCount(5),
      });
      expect(outline(plan)).toEqual(["Book: pending"]);
    });
  }

  test("arguments cut off by the token limit get the engine's refusal", async ({ model, plans, plan }) => {
    const args = '{"groups": [{"title": "Trip", "todos": [{"title": "Bo';
    model.play([{ calls: [{ name: "todo_write", args }], truncated: true }, { text: "Sorry." }]);
    await chatOver(planTransport(viaRoute(anthropicModel(model)), plans)).sendMessage({ text: "Go" });

    expect(outline(plan)).toEqual([]);
    expect(results(model.requests[1])).toEqual([(await plan.call("todo_write", args)).text]);
  });

  test("a model that invents a tool is told the real ones, and goes on", async ({ model, plans, plan }) => {
    model.play([{ calls: [{ name: "todo_create" }] }, { calls: [add("Book")] }, ASK]);
    await chatOver(planTransport(viaRoute(openaiModel(model)), plans)).sendMessage({ text: "Go" });

    expect(results(model.requests[1])[0]).toContain("todo_add");
    expect(outline(plan)).toEqual(["Book: pending"]);
  });

  test("repairPlanCall leaves other tools alone", async () => {
    const toolCall = { toolName: "weather", input: "{" };
    expect(await repairPlanCall({ toolCall, ...withTool("weather") })).toBeNull();
  });

  test("the tools go out in the locale asked for, with strict stated", async ({ model }) => {
    model.play([{ text: "Hola." }]);
    await generateText({
      model: openaiModel(model),
      tools: planTools(undefined, { locale: "es" }),
      prompt: "Hola",
    });
    expect(model.requests[0].body.tools).toEqual(
      toolDefinitions({ locale: "es" }).map((spanish) => ({
        type: "function",
        function: { ...spanish, strict: false },
      })),
    );
  });
});

test.describe("the answer", () => {
  test("is one message with the server's id and metadata, and the server sees the same", async ({
    model,
    plans,
  }) => {
    model.play([{ text: "First.", calls: [begin("Book")] }, { text: "Done." }, ASK]);
    const saved: UIMessage[] = [];
    const ui = {
      generateMessageId: () => `server-${saved.length}`,
      messageMetadata: ({ part }) =>
        part.type === "finish" ? { [`request${saved.length}`]: true } : undefined,
      onEnd: ({ responseMessage }) => void saved.push(responseMessage),
    };
    const reasons: unknown[] = [];
    const chat = chatOver(planTransport(viaRoute(openaiModel(model), {}, ui), plans), {
      onFinish: ({ finishReason }) => reasons.push(finishReason),
    });
    await chat.sendMessage({ text: "Go" }, { body: { extra: 1 } });

    expect(reasons).toEqual(["stop"]);
    expect(chat.messages).toHaveLength(2);
    expect(chat.messages[1]).toMatchObject({ id: "server-0", metadata: { request0: true, request2: true } });
    expect(saved.at(-1)).toEqual(chat.messages[1]);
    expect(chat.messages[1].parts).toContainEqual(
      expect.objectContaining({ type: "steering-message", id: expect.stringMatching(/^chatplan-/) }),
    );
  });

  test("carries the app's headers and body on every request", async ({ model, plans }) => {
    model.play([{ calls: [add("Book")] }, ASK]);
    const inner = inPage(openaiModel(model));
    const seen: unknown[] = [];
    const spy: typeof inner = {
      reconnectToStream: async () => null,
      sendMessages: (request) => {
        seen.push([request.headers, request.body, request.messages.at(-1)?.role]);
        return inner.sendMessages(request);
      },
    };
    await chatOver(planTransport(spy, plans)).sendMessage(
      { text: "Go" },
      { headers: { a: "1" }, body: { b: 2 } },
    );
    expect(seen).toEqual(["user", "assistant"].map((role) => [{ a: "1" }, { b: 2 }, role]));
  });

  test("to a turn with news starts from the user's own message, as a route expects", async ({
    model,
    plans,
    plan,
  }) => {
    await plan.user.add({ title: "Feed the cat" });
    model.play([ASK]);
    const saved: UIMessage[] = [];
    const ui = { generateMessageId: () => "server", onEnd: ({ messages }) => void saved.push(...messages) };
    const chat = chatOver(planTransport(viaRoute(openaiModel(model), {}, ui), plans));
    await chat.sendMessage({ text: "Go" });

    expect(saved.map(({ id }) => id)).toEqual([chat.messages[0].id, "server"]);
    expect(chat.messages.map(({ id }) => id)).toEqual(saved.map(({ id }) => id));
    expect(saved[0].parts.map(isPlanPart)).toEqual([false, true]);
  });

  test("that fails, or is stopped before its first word, loses no news", async ({ model, plans, plan }) => {
    const { pause, reached } = gate();
    const inner = inPage(openaiModel(model));
    const stalling = {
      ...inner,
      sendMessages: () => pause().then(() => Promise.reject(new Error("Offline."))),
    };
    const failing = { ...inner, sendMessages: () => Promise.reject(new Error("Offline.")) };
    for (const [title, first] of Object.entries({ "Feed the cat": failing, "Water the plants": stalling })) {
      await plan.user.add({ title });
      const before = chatOver(planTransport(first, plans));
      const answered = before.sendMessage({ text: "Go" });
      await (first === failing ? answered : reached.then(() => void before.stop()));

      model.play([ASK]);
      await chatOver(planTransport(inner, plans), { messages: before.messages }).sendMessage({
        text: "Again",
      });
      expect(told(model.requests.at(-1)).join().split(title)).toHaveLength(2);
    }
  });

  test("keeps its results when a later request fails", async ({ model, plans, plan }) => {
    model.play([{ calls: [add("Book")] }, { error: { status: 429, message: "Slow down." } }, ASK]);
    const chat = chatOver(planTransport(viaRoute(openaiModel(model)), plans));
    await chat.sendMessage({ text: "Go" });
    expect(chat.status).toBe("error");
    expect(callsOf(chat).map(({ state }) => state)).toEqual(["output-available"]);
    expect(plan.status().activity).toBe("idle");

    await chat.sendMessage();
    expect(chat.status).toBe("ready");
    expect(outline(plan)).toEqual(["Book: pending"]);
  });

  test("ends when a newer one begins, so it cannot write after the rewind", async ({
    model,
    plans,
    plan,
  }) => {
    const { pause, reached } = gate();
    model.play([{ calls: [add("Old")] }, { calls: [add("Late")], pause }, { calls: [add("New")] }, ASK]);
    const reasons: unknown[] = [];
    const chat = chatOver(planTransport(viaRoute(openaiModel(model)), plans), {
      onFinish: ({ finishReason }) => reasons.push(finishReason),
    });
    const activity = watchActivity(plan);
    const old = chat.sendMessage({ text: "Go" });
    await reached;
    await Promise.all([chat.regenerate(), old, model.requests[1].closed]);

    expect(outline(plan)).toEqual(["New: pending"]);
    expect(reasons).toEqual(["interrupted", "stop"]);
    expect(activity).toEqual(["idle", "working", "waiting"]);
  });

  test("that is resumed has its calls answered, once", async ({ plans, plan }) => {
    const chunks: UIMessageChunk[] = [
      { type: "start", messageId: "answer" },
      { type: "start-step" },
      { type: "tool-input-available", toolCallId: "a", toolName: "todo_add", input: add("Book").args },
      { type: "finish-step" },
      { type: "finish", finishReason: "tool-calls" },
    ];
    const replay = async () => simulateReadableStream({ chunks });
    for (const _tab of [1, 2]) {
      const chat = chatOver(planTransport({ sendMessages: replay, reconnectToStream: replay }, plans));
      await chat.resumeStream();
      expect(callsOf(chat)).toMatchObject([{ state: "output-available" }]);
    }
    expect(outline(plan)).toEqual(["Book: pending"]);
  });
});

test.describe("the cap", () => {
  for (const name of ["todo_list", "clock"]) {
    test(`ends a loop of ${name}, also under sendAutomaticallyWhen`, async ({ model, plans, plan }) => {
      model.play(() => ({ calls: [{ name }] }));
      let reason: unknown;
      const inner = viaRoute(openaiModel(model), withTool("clock"));
      const chat = chatOver(planTransport(inner, plans, { maxSteps: 3 }), {
        sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithToolCalls,
        onToolCall: ({ toolCall: { toolName, toolCallId } }) => {
          if (toolName === "clock") void chat.addToolOutput({ tool: "clock", toolCallId, output: "noon" });
        },
        onFinish: ({ finishReason }) => (reason = finishReason),
      });
      await chat.sendMessage({ text: "Go" });
      await expect.poll(() => reason).toBe("interrupted");
      expect(model.requests).toHaveLength(3);
      expect([chat.status, plan.status().activity]).toEqual(["ready", "idle"]);

      reason = undefined;
      await chat.sendMessage();
      await expect.poll(() => reason).toBe("interrupted");
      expect(model.requests).toHaveLength(6);
    });
  }

  test("must be a number of steps", ({ model, plans }) => {
    for (const maxSteps of [0, Number.NaN]) {
      expect(() => planTransport(inPage(openaiModel(model)), plans, { maxSteps })).toThrow(RangeError);
    }
  });
});

test.describe("the app's own tools", () => {
  test("on the server run there, and the route's stop condition holds", async ({ model, plans }) => {
    model.play([{ calls: [add("Book"), { name: "clock" }] }, { calls: [{ name: "clock" }] }]);
    const inner = viaRoute(openaiModel(model), withTool("clock", { execute: () => "noon" }));
    await chatOver(planTransport(inner, plans)).sendMessage({ text: "Go" });

    expect(results(model.requests[1])).toEqual([expect.stringContaining("Book"), "noon"]);
    expect(model.requests).toHaveLength(2);
  });

  test("answered by the page cause no flicker, and overwrite no output", async ({ model, plans, plan }) => {
    model.play([
      { calls: [{ ...add("Book"), id: "call_0" }] },
      { calls: [{ name: "clock", id: "call_0" }] },
      ASK,
    ]);
    const chat = chatOver(planTransport(viaRoute(openaiModel(model), withTool("clock")), plans), {
      sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithToolCalls,
      onToolCall: ({ toolCall: { toolName, toolCallId } }) => {
        if (toolName === "clock") void chat.addToolOutput({ tool: "clock", toolCallId, output: "noon" });
      },
    });
    const activity = watchActivity(plan);
    await chat.sendMessage({ text: "Go" });

    await expect.poll(() => results(model.requests[2])).toEqual([expect.stringContaining("Book"), "noon"]);
    await expect.poll(() => activity).toEqual(["idle", "working", "waiting"]);
  });

  test("that the user answers set waiting, with no reminder and no rewind", async ({
    model,
    plans,
    plan,
  }) => {
    model.play([
      { calls: [write("Book"), { name: "ask", id: "q" }] },
      mark(plan, "done", "Book"),
      { text: "Done." },
    ]);
    const chat = chatOver(planTransport(viaRoute(openaiModel(model), withTool("ask")), plans), {
      sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithToolCalls,
    });
    const activity = watchActivity(plan);
    await chat.sendMessage({ text: "Go" });
    await expect.poll(() => activity.at(-1)).toBe("waiting");
    expect(model.requests).toHaveLength(1);

    await chat.addToolOutput({ tool: "ask", toolCallId: "q", output: "Lisbon" });
    await expect.poll(() => activity).toEqual(["idle", "working", "waiting", "working", "idle"]);
    expect(outline(plan)).toEqual(["Book: done"]);
  });

  for (const approved of [true, false]) {
    test(`that need approval wait for it (${approved ? "given" : "denied"})`, async ({
      model,
      plans,
      plan,
    }) => {
      model.play([
        { calls: [write("Book"), { name: "pay" }] },
        mark(plan, "done", "Book"),
        { text: "Done." },
      ]);
      let paid = 0;
      const settings = {
        ...withTool("pay", { execute: () => ++paid }),
        toolApproval: { pay: "user-approval" },
      };
      const chat = chatOver(planTransport(viaRoute(openaiModel(model), settings), plans), {
        sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
      });
      const activity = watchActivity(plan);
      await chat.sendMessage({ text: "Go" });
      expect([activity.at(-1), model.requests.length, paid]).toEqual(["waiting", 1, 0]);

      await chat.addToolApprovalResponse({ id: callsOf(chat)[1].approval?.id ?? "", approved });
      await expect.poll(() => activity).toEqual(["idle", "working", "waiting", "working", "idle"]);
      expect([outline(plan), paid]).toEqual([["Book: done"], approved ? 1 : 0]);
    });
  }

  test("left unanswered do not fail the next message", async ({ model, plans }) => {
    model.play([{ calls: [{ name: "ask" }] }, { text: "Fine." }]);
    const chat = chatOver(planTransport(viaRoute(anthropicModel(model), withTool("ask")), plans));
    await chat.sendMessage({ text: "Go" });
    await chat.sendMessage({ text: "Never mind" });
    expect([chat.status, ...results(model.requests[1])]).toEqual([
      "ready",
      expect.stringContaining("interrupted"),
    ]);
  });
});

test.describe("reconciling", () => {
  test("lets the agent go on, and reminds once an answer", async ({ model, plans, plan }) => {
    const done = { text: "Done." };
    model.play([{ calls: [begin("Book", "Pack")] }, done, mark(plan, "done", "Book"), done]);
    await chatOver(planTransport(inPage(anthropicModel(model)), plans)).sendMessage({ text: "Go" });
    expect([outline(plan), model.requests.length]).toEqual([["Book: done", "Pack: pending"], 4]);
  });

  test("does not repeat itself after a reload, until the plan changes", async ({ model, plans, plan }) => {
    await plan.user.add({ title: "Feed the cat" });
    model.play(() => ({ text: "No." }));
    let messages: UIMessage[] = [];
    async function requestsAfterReload() {
      const chat = chatOver(
        planTransport(viaRoute(openaiModel(model)), altered(plan, {}), { reconcile: true }),
        { messages },
      );
      await chat.sendMessage({ text: "Go" });
      messages = JSON.parse(JSON.stringify(chat.messages));
      return model.requests.splice(0).length;
    }
    expect([await requestsAfterReload(), await requestsAfterReload()]).toEqual([2, 1]);
    await plans.get("chat").user.add({ title: "Water the plants" });
    expect(await requestsAfterReload()).toBe(2);
  });

  const endings = {
    "Which city?": "waiting",
    "**Which city?**\n\n- Lisbon\n- Oslo\n\nThen I will book.": "waiting",
    "¿A qué ciudad": "waiting",
    "哪个城市？": "waiting",
    "要订早班车吗?请告诉我。": "waiting",
    "See https://example.com/a?b=1 and `x ? y : z`.": "reminded",
    "```\nready ? go : wait\n```": "reminded",
  };
  for (const [text, outcome] of Object.entries(endings)) {
    test(`${JSON.stringify(text)} ends as ${outcome}`, async ({ model, plans, plan }) => {
      model.play([{ calls: [begin("Book")] }, { text }, { text: "Later." }]);
      await chatOver(planTransport(inPage(openaiModel(model)), plans)).sendMessage({ text: "Go" });
      expect([plan.status().activity, model.requests.length]).toEqual(
        outcome === "waiting" ? ["waiting", 2] : ["idle", 3],
      );
    });
  }

  test("can be turned off, and gives way to the cap", async ({ model, plans }) => {
    for (const options of [{ reconcile: false }, { maxSteps: 2 }]) {
      model.play([{ calls: [begin("Book")] }, { text: "Done." }]);
      await chatOver(planTransport(inPage(openaiModel(model)), plans, options)).sendMessage({ text: "Go" });
      expect(model.requests.splice(0)).toHaveLength(2);
    }
  });

  test("does not push on with an earlier turn's work", async ({ model, plans, plan }) => {
    await plan.call("todo_write", begin("Delete the old accounts").args);
    model.play([{ text: "Four." }]);
    await chatOver(planTransport(inPage(openaiModel(model)), plans)).sendMessage({
      text: "What is two and two",
    });
    expect(model.requests).toHaveLength(1);
  });

  test("leaves blocked work alone", async ({ model, plans, plan }) => {
    const added = await plan.call("todo_add", add("Book").args);
    await plan.call("todo_update", { id: added.ok && added.item?.id, status: "blocked", note: "Sold out" });
    model.play([{ text: "It is sold out." }]);
    await chatOver(planTransport(inPage(openaiModel(model)), plans)).sendMessage({ text: "Go" });
    expect(model.requests).toHaveLength(1);
  });

  test("does not revive stopped work, until the agent takes it up again", async ({ model, plans }) => {
    const { pause, reached } = gate();
    model.play([{ calls: [write("Book")] }, { text: "Booking now.", pause }, { text: "Four." }]);
    const chat = chatOver(planTransport(inPage(openaiModel(model)), plans, { reconcile: true }));
    void chat.sendMessage({ text: "Go" });
    await reached;
    await chat.stop();
    await chat.sendMessage({ text: "What is two and two" });
    expect(model.requests.splice(0)).toHaveLength(3);

    model.play([mark(plans.get("chat"), "in_progress", "Book"), { text: "Done." }, { text: "Later." }]);
    await chat.sendMessage({ text: "Go on" });
    expect(model.requests).toHaveLength(3);
  });
});

test.describe("a slow or failing plan", () => {
  const fail = () => Promise.reject(new Error("The disk is full."));

  test("Stop while a response is being saved ends the answer, and the model is told", async ({
    model,
    plan,
  }) => {
    const { pause, reached, release } = gate();
    const slow = altered(plan, {
      turn: (command, request) =>
        plan.turn(command, request).finally(command === "apply" ? pause : undefined),
    });
    model.play([{ calls: [add("Book"), add("Pack")] }, ASK]);
    const chat = chatOver(planTransport(viaRoute(anthropicModel(model)), slow));
    void chat.sendMessage({ text: "Go" });
    await reached;
    await chat.stop();
    await expect.poll(() => plan.status().activity).toBe("idle");
    release();

    await chat.sendMessage({ text: "Go on" });
    expect(outline(plan)).toEqual(["Book: pending", "Pack: pending"]);
    expect(results(model.requests[1])).toEqual(Array(2).fill(expect.stringContaining("interrupted")));
  });

  test("maxSteps holds while the plan cannot count", async ({ model, plan }) => {
    model.play(() => ({ calls: [add("Book")] }));
    const transport = planTransport(viaRoute(openaiModel(model)), altered(plan, { turn: fail }), {
      maxSteps: 3,
    });
    await chatOver(transport).sendMessage({ text: "Go" });
    expect(model.requests).toHaveLength(3);
  });

  test("a failure is the call's result, and only a regenerate is refused", async ({ model, plan }) => {
    model.play([{ calls: [add("Book")] }, { text: "I could not save it." }]);
    const broken = altered(plan, { turn: fail });
    const chat = chatOver(planTransport(viaRoute(openaiModel(model)), broken));
    await chat.sendMessage({ text: "Go" });
    expect([chat.status, ...results(model.requests[1])]).toEqual([
      "ready",
      expect.stringMatching(/^Not run\. .*\(unavailable\)/),
    ]);

    await chat.regenerate();
    expect([chat.error?.message, plan.status().activity]).toEqual(["The disk is full.", "idle"]);
  });
});
