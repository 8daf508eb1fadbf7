import type { MessageCreateParams, MessageParam, Tool } from "@anthropic-ai/sdk/resources/messages";
import {
  demand,
  demandResults,
  halves,
  type Prompt,
  type Said,
  signatureOf,
  split,
  textOf,
  type Wire,
} from "./wire.js";

const usage = { input_tokens: 1, output_tokens: 1 };

export const anthropic: Wire = {
  format: "anthropic",
  key: (headers) => headers["x-api-key"]?.toString(),

  read(body, headers) {
    const { model, messages, system, max_tokens, tools = [] } = body as MessageCreateParams;
    demand(headers["anthropic-version"], "The anthropic-version header is required.");
    demand(
      !headers.origin || headers["anthropic-dangerous-direct-browser-access"],
      "CORS requests must set the anthropic-dangerous-direct-browser-access header.",
    );
    demand(model && max_tokens > 0, "model and max_tokens are required.");
    for (const { name, type, input_schema } of tools as Tool[]) {
      if (type?.startsWith("web_search")) continue;
      demand(input_schema?.type === "object", `The input_schema of ${name} must be of type object.`);
    }
    const turns: Prompt["messages"] = [];
    for (const message of messages) {
      demandThinking(message, turns);
      turns.push(...turnsOf(message));
    }
    demandResults(turns);
    demand(turns.at(-1)?.role !== "assistant", "The conversation must end with a user message.");
    const ids = turns.flatMap(({ calls = [] }) => calls.map(({ id }) => id));
    demand(new Set(ids).size === ids.length, "tool_use ids must be unique.");
    return {
      model,
      system: textOf(system),
      tools: (tools as Tool[]).map(({ name }) => name),
      messages: turns,
    };
  },

  whole(said) {
    const calls = said.calls.map(({ id, name, args }) => ({
      type: "tool_use",
      id,
      name,
      input: JSON.parse(args),
    }));
    const thinking = said.thinking
      ? [{ type: "thinking", thinking: said.thinking.text, signature: said.thinking.signature }]
      : [];
    const text = said.text ? [{ type: "text", text: said.text }] : [];
    return { ...envelope(said), content: [...thinking, ...text, ...calls], stop_reason: reasonOf(said) };
  },

  stream(said) {
    const text = {
      start: { type: "text", text: "" },
      deltas: halves(said.text).map((half) => ({ type: "text_delta", text: half })),
    };
    const calls = said.calls.map(({ id, name, args }) => ({
      start: { type: "tool_use", id, name, input: {} },
      deltas: halves(args).map((half) => ({ type: "input_json_delta", partial_json: half })),
    }));
    const thinking = said.thinking && {
      start: { type: "thinking", thinking: "", signature: "" },
      deltas: [
        { type: "thinking_delta", thinking: said.thinking.text },
        { type: "signature_delta", signature: said.thinking.signature },
      ],
    };
    const searches = (said.searches ?? []).flatMap((ending, n) =>
      searchBlocks(`srvtoolu_${said.id}_${n}`, ending),
    );
    const all = [...(thinking ? [thinking] : []), ...searches, ...(said.text ? [text] : []), ...calls];
    const blocks = all.flatMap(({ start, deltas }, index) => [
      event("content_block_start", { index, content_block: start }),
      ...deltas.map((delta) => event("content_block_delta", { index, delta })),
      event("content_block_stop", { index }),
    ]);
    const opening = event("message_start", {
      message: { ...envelope(said), content: [], stop_reason: null },
    });
    const ending = event("message_delta", {
      delta: { stop_reason: reasonOf(said), stop_sequence: null },
      usage,
    });
    return split([opening, ...blocks, ending, event("message_stop", {})], 4);
  },

  error: (status, message) => ({
    type: "error",
    error: { type: status === 401 ? "authentication_error" : "invalid_request_error", message },
  }),
};

function searchBlocks(id: string, ending: "found" | "failed") {
  const content =
    ending === "found" ? [] : { type: "web_search_tool_result_error", error_code: "unavailable" };
  return [
    {
      start: { type: "server_tool_use", id, name: "web_search", input: {} },
      deltas: [{ type: "input_json_delta", partial_json: '{"query": "Oslo"}' }],
    },
    { start: { type: "web_search_tool_result", tool_use_id: id, content }, deltas: [] },
  ];
}

function event(type: string, data: object): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;
}

function envelope({ model }: Said) {
  return { id: "msg_1", type: "message", role: "assistant", model, stop_sequence: null, usage };
}

function reasonOf({ stop, truncated, calls }: Said): string {
  if (stop) return stop;
  if (truncated) return "max_tokens";
  return calls.length ? "tool_use" : "end_turn";
}

function demandThinking({ content }: MessageParam, history: Prompt["messages"]): void {
  if (typeof content === "string") return;
  demand(content.at(-1)?.type !== "thinking", "An assistant message cannot end in a thinking block.");
  for (const block of content) {
    if (block.type !== "thinking") continue;
    demand(block.signature === signatureOf(history), "The history before a thinking block was changed.");
  }
}

function turnsOf({ role, content }: MessageParam): Prompt["messages"] {
  demand(role === "user" || role === "assistant", `Unexpected role ${role}.`);
  demand(content.length > 0, "A message's content must not be empty.");
  const blocks = typeof content === "string" ? [{ type: "text" as const, text: content }] : content;
  for (const block of blocks) {
    if (block.type === "text") demand(block.text.trim(), "A text block must not be empty.");
    if (block.type === "tool_use") {
      demand(/^[\w-]+$/.test(block.id), `Invalid tool_use id ${block.id}.`);
      demand(block.input?.constructor === Object, "A tool_use's input must be an object.");
    }
  }
  if (role === "assistant") {
    const calls = blocks.flatMap((block) =>
      block.type === "tool_use"
        ? [{ id: block.id, name: block.name, args: JSON.stringify(block.input) }]
        : [],
    );
    return [{ role, text: textOf(blocks), calls }];
  }
  return blocks.map((block) =>
    block.type === "tool_result"
      ? { role: "tool", text: textOf(block.content), callId: block.tool_use_id }
      : { role, text: textOf([block]) },
  );
}
