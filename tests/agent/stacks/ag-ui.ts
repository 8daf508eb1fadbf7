import { EventType, type Message, type RunAgentInput } from "@ag-ui/client";
import { CopilotKitCore } from "@copilotkit/core";
import OpenAI from "openai";
import { z } from "zod";
import { planningAgent } from "../../../web/examples/ag-ui/agent.js";
import type { Model } from "../model-server.js";
import type { Controls, Setup, Stack } from "../stories/stack.js";

const OWN = ["deploy", "search"];

/** A plain backend: it has no tools of its own, and puts the context in the system prompt. */
async function* answer({ url }: Model, input: RunAgentInput, signal: AbortSignal, snapshots: boolean) {
  const { threadId, runId, context, tools } = input;
  yield { type: EventType.RUN_STARTED, threadId, runId };
  const messages = input.messages.flatMap(({ role, content, toolCalls, toolCallId }) =>
    role === "developer" ? [] : [{ role, content, tool_calls: toolCalls, tool_call_id: toolCallId }],
  );
  const stream = new OpenAI({ baseURL: url, apiKey: "key", maxRetries: 0 }).chat.completions.stream(
    {
      model: "model",
      messages: [{ role: "system", content: context.map(({ value }) => value).join("\n") }, ...messages],
      tools: tools.map((tool) => ({ type: "function", function: tool })),
    },
    { signal },
  );
  for await (const { id, choices } of stream) {
    const { content, tool_calls = [] } = choices[0].delta;
    if (content) yield { type: EventType.TEXT_MESSAGE_CHUNK, messageId: id, delta: content };
    for (const { id: toolCallId, function: call } of tool_calls) {
      yield {
        type: EventType.TOOL_CALL_CHUNK,
        parentMessageId: id,
        toolCallId,
        toolCallName: call.name,
        delta: call.arguments,
      };
    }
  }
  const { id, choices } = await stream.finalChatCompletion();
  if (snapshots) {
    const { content, tool_calls: toolCalls } = choices[0].message;
    const said = { id, role: "assistant", content: content ?? "", toolCalls };
    yield { type: EventType.MESSAGES_SNAPSHOT, messages: [...input.messages, said] };
  }
  yield { type: EventType.RUN_FINISHED, threadId, runId };
}

/** Input and events cross as JSON and server-sent events, though no socket is opened. */
export function backend(events: (input: RunAgentInput, signal: AbortSignal) => AsyncIterable<object>) {
  const fetch = async (_url: string, { body, signal }: RequestInit) => {
    signal.throwIfAborted();
    async function* lines() {
      try {
        for await (const event of events(JSON.parse(body), signal))
          yield `data: ${JSON.stringify(event)}\n\n`;
      } catch (error) {
        signal.throwIfAborted();
        yield `data: ${JSON.stringify({ type: EventType.RUN_ERROR, message: error.message })}\n\n`;
      }
      signal.throwIfAborted();
    }
    const stream = ReadableStream.from(lines()).pipeThrough(new TextEncoderStream());
    return new Response(stream, { headers: { "content-type": "text/event-stream" } });
  };
  return { url: "http://127.0.0.1/agent", fetch };
}

function agentFor(
  { model, plans, deploy: _, search: __, ...options }: Setup,
  threadId: string,
  snapshots: boolean,
) {
  const config = { threadId, ...backend((input, signal) => answer(model, input, signal, snapshots)) };
  return planningAgent(config, plans, { ...options, review: ({ forwardedProps }) => forwardedProps.review });
}

function controlsOf(agent, run: (forwardedProps: object) => Promise<unknown>, stop: () => void): Controls {
  async function ask(kept: number, message: Message, review = false) {
    agent.setMessages([...agent.messages.slice(0, kept), message]);
    await run({ review }).catch(() => {});
  }
  return {
    send: (content, options) =>
      ask(Infinity, { id: crypto.randomUUID(), role: "user", content }, options?.review),
    regenerate() {
      const index = agent.messages.findLastIndex(({ role }) => role === "user");
      return ask(index, agent.messages[index]);
    },
    edit: (content) => ask(0, { ...agent.messages[0], content }),
    stop,
  };
}

async function resultOf(tool: Setup["deploy"]) {
  try {
    return { content: await tool() };
  } catch (error) {
    return { content: String(error), error: String(error) };
  }
}

/** The app runs its frontend tool for each call that has no result, and runs the agent again. */
const plain: Stack = (setup, threadId) => {
  const agent = agentFor(setup, threadId, true);
  const tools = OWN.map((name) => ({
    name,
    description: name,
    parameters: { type: "object", properties: {} },
  }));
  async function run(forwardedProps: object) {
    const pending: string[] = [];
    const onRunFinishedEvent = ({ pendingToolCallIds = [] }) => void pending.push(...pendingToolCallIds);
    await agent.runAgent({ tools, forwardedProps }, { onRunFinishedEvent });
    for (const toolCallId of pending) {
      const call = agent.messages
        .flatMap(({ toolCalls = [] }) => toolCalls)
        .find(({ id }) => id === toolCallId);
      const result = await resultOf(setup[call.function.name]);
      agent.addMessage({ id: crypto.randomUUID(), role: "tool", toolCallId, ...result });
    }
    if (pending.length > 0) await run(forwardedProps);
  }
  return controlsOf(agent, run, () => agent.abortRun());
};

const copilotKit: Stack = (setup, threadId) => {
  const agent = agentFor(setup, threadId, false);
  const tools = OWN.map((name) => ({
    name,
    description: name,
    parameters: z.object({}),
    handler: async () => setup[name](),
  }));
  const core = new CopilotKitCore({ agents__unsafe_dev_only: { default: agent }, tools });
  async function run(forwardedProps: object) {
    await core.runAgent({ agent, forwardedProps });
    // CopilotKit does not go on by itself when every handler has failed.
    const results = agent.messages.slice(agent.messages.findLastIndex(({ role }) => role !== "tool") + 1);
    if (results.some(({ error }) => error)) await run(forwardedProps);
  }
  return controlsOf(agent, run, () => core.stopAgent({ agent }));
};

export const STACKS = { "AG-UI": plain, "AG-UI under CopilotKit": copilotKit };

export * as client from "@ag-ui/client";
export { memoryStorage } from "chatplan";
export * as chatplan from "chatplan/ag-ui";
export { threadsOf } from "../../../web/examples/ag-ui/threads.js";
