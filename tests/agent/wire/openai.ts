import type {
  ChatCompletion,
  ChatCompletionChunk,
  ChatCompletionCreateParams,
  ChatCompletionMessageParam,
} from "openai/resources/chat/completions";
import { demand, demandResults, halves, type Prompt, type Said, split, textOf, type Wire } from "./wire.js";

const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };

export const openai: Wire = {
  format: "openai",
  key: (headers) => headers.authorization?.replace(/^Bearer /, ""),

  read(body) {
    const { model, messages, tools = [] } = body as ChatCompletionCreateParams;
    demand(model, "You must provide a model.");
    const functions = tools.flatMap((tool) => (tool.type === "function" ? [tool.function] : []));
    for (const { name, parameters, strict } of functions) {
      demand(/^[\w-]{1,64}$/.test(name), `Invalid function name ${name}.`);
      demand(parameters?.type === "object", `The parameters of ${name} must be of type object.`);
      if (strict) demandStrict(parameters);
    }
    const turns = messages.flatMap(turnOf);
    demandResults(turns);
    // Mistral speaks this format too, and is stricter than OpenAI.
    const followsResult = turns.some(
      ({ role }, index) => role === "user" && turns[index - 1]?.role === "tool",
    );
    demand(!followsResult, "Unexpected role 'user' after role 'tool'");
    const system = messages.filter(({ role }) => role === "system" || role === "developer");
    return {
      model,
      system: system.map(({ content }) => textOf(content)).join("\n"),
      tools: functions.map(({ name }) => name),
      messages: turns,
    };
  },

  whole(said): ChatCompletion {
    const calls = said.calls.map(({ id, name, args }) => {
      return { id, type: "function" as const, function: { name, arguments: args } };
    });
    const message = {
      role: "assistant" as const,
      content: said.text || (calls.length ? null : ""),
      refusal: null,
      ...(calls.length ? { tool_calls: calls } : {}),
    };
    const choice = { index: 0, message, logprobs: null, finish_reason: reasonOf(said) };
    return { ...envelope(said), object: "chat.completion", choices: [choice], usage };
  },

  stream(said) {
    const event = (delta: ChatCompletionChunk.Choice.Delta, last = false) => {
      const chunk: ChatCompletionChunk = {
        ...envelope(said),
        object: "chat.completion.chunk",
        choices: [{ index: 0, delta, finish_reason: last ? reasonOf(said) : null }],
        ...(last ? { usage } : {}),
      };
      return `data: ${JSON.stringify(chunk)}\n\n`;
    };
    const calls = said.calls.flatMap(({ id, name, args }, index) => [
      event({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
      ...halves(args).map((half) => event({ tool_calls: [{ index, function: { arguments: half } }] })),
    ]);
    const text = said.text ? halves(said.text).map((content) => event({ content })) : [];
    return split([event({ role: "assistant" }), ...text, ...calls, event({}, true), "data: [DONE]\n\n"], 3);
  },

  error: (status, message) => ({
    error: {
      message,
      type: "invalid_request_error",
      param: null,
      code: status === 401 ? "invalid_api_key" : null,
    },
  }),
};

function envelope({ id, model }: Said) {
  return { id: `chatcmpl-${id}`, created: 1, model };
}

function reasonOf({ truncated, calls }: Said): ChatCompletion.Choice["finish_reason"] {
  if (truncated) return "length";
  return calls.length ? "tool_calls" : "stop";
}

function turnOf(message: ChatCompletionMessageParam): Prompt["messages"] {
  const text = textOf(message.content);
  if (message.role === "user") return [{ role: "user", text }];
  if (message.role === "tool") return [{ role: "tool", text, callId: message.tool_call_id }];
  if (message.role !== "assistant") return [];
  demand(message.content != null || message.tool_calls, "An assistant message needs content or tool_calls.");
  demand(message.tool_calls?.length !== 0, "tool_calls must not be an empty array.");
  const calls = (message.tool_calls ?? []).flatMap((call) =>
    call.type === "function"
      ? [{ id: call.id, name: call.function.name, args: call.function.arguments }]
      : [],
  );
  for (const { id, args } of calls) {
    demand(typeof args === "string", "A call's arguments must be a string.");
    demand(id.length <= 40, `A tool call's id has at most 40 characters, and this has ${id.length}.`);
  }
  return [{ role: "assistant", text, calls }];
}

interface Schema {
  properties?: Record<string, Schema>;
  items?: Schema;
  required?: string[];
  additionalProperties?: unknown;
}

export function demandStrict({ properties, items, required = [], additionalProperties }: Schema): void {
  if (items) demandStrict(items);
  if (!properties) return;
  demand(additionalProperties === false, "In strict mode additionalProperties must be false.");
  for (const [name, property] of Object.entries(properties)) {
    demand(required.includes(name), `In strict mode ${name} must be required.`);
    demandStrict(property);
  }
}
