import type { ResponseCreateParams, ResponseInputItem } from "openai/resources/responses/responses";
import { demandStrict, openai } from "./openai.js";
import { demand, demandResults, halves, type Prompt, type Said, split, textOf, type Wire } from "./wire.js";

const usage = {
  input_tokens: 1,
  input_tokens_details: { cached_tokens: 0 },
  output_tokens: 1,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: 2,
};

/** Every item that went out, since a later request may name it by its id alone. */
const stored = new Map<string, ResponseInputItem>();

/** OpenAI's Responses API. */
export const responses: Wire = {
  format: "responses",
  key: openai.key,
  error: openai.error,

  read(body) {
    const { model, input = [], instructions, tools = [] } = body as ResponseCreateParams;
    demand(model, "You must provide a model.");
    const functions = tools.filter((tool) => tool.type === "function");
    for (const { name, parameters, strict } of functions) {
      demand(/^[\w-]{1,64}$/.test(name), `Invalid function name ${name}.`);
      if (strict) demandStrict(parameters ?? {});
    }
    const items =
      typeof input === "string" ? [{ role: "user" as const, content: input }] : input.map(resolved);
    const messages = turnsOf(items);
    demandResults(messages);
    const system = items.flatMap((item) =>
      "role" in item && (item.role === "system" || item.role === "developer")
        ? [textOf(Object(item).content)]
        : [],
    );
    return {
      model,
      system: [...(instructions ? [instructions] : []), ...system].join("\n"),
      tools: functions.map(({ name }) => name),
      messages,
    };
  },

  whole: (said) => envelope(said, itemsOf(said)),

  stream(said) {
    const items = itemsOf(said);
    const ending = said.truncated ? "response.incomplete" : "response.completed";
    const events = [
      { type: "response.created", response: { ...envelope(said, []), status: "in_progress" } },
      ...items.flatMap(eventsOf),
      { type: ending, response: envelope(said, items) },
    ].map((event, sequence_number) => {
      return `event: ${event.type}\ndata: ${JSON.stringify({ ...event, sequence_number })}\n\n`;
    });
    return split(events, 3);
  },
};

function resolved(item: ResponseInputItem): ResponseInputItem {
  if (item.type !== "item_reference") return item;
  const known = stored.get(item.id);
  demand(known, `Item with id '${item.id}' not found.`);
  return known;
}

function turnsOf(items: ResponseInputItem[]): Prompt["messages"] {
  const turns: Prompt["messages"] = [];
  for (const [index, item] of items.entries()) {
    if (item.type === "reasoning") {
      const next = Object(items[index + 1]);
      const followed = next.type === "function_call" || next.role === "assistant";
      demand(
        followed,
        `Item '${item.id}' of type 'reasoning' was provided without its required following item.`,
      );
    } else if (item.type === "function_call") {
      demand(item.call_id.length <= 64, "A call_id has at most 64 characters.");
      if (turns.at(-1)?.role !== "assistant") turns.push({ role: "assistant", text: "", calls: [] });
      turns.at(-1)?.calls?.push({ id: item.call_id, name: item.name, args: item.arguments });
    } else if (item.type === "function_call_output") {
      turns.push({ role: "tool", text: textOf(item.output), callId: item.call_id });
    } else if ("role" in item && item.role === "assistant") {
      turns.push({ role: "assistant", text: textOf(item.content), calls: [] });
    } else if ("role" in item && item.role === "user") {
      for (const part of [item.content].flat()) {
        turns.push({ role: "user", text: typeof part === "string" ? part : textOf([part]) });
      }
    }
  }
  return turns;
}

function envelope({ model, truncated }: Said, output: object[]) {
  return {
    id: "resp_1",
    object: "response",
    created_at: 1,
    model,
    status: truncated ? "incomplete" : "completed",
    incomplete_details: truncated ? { reason: "max_output_tokens" } : null,
    output,
    usage,
  };
}

function itemsOf({ thinking, text, calls }: Said): ResponseInputItem[] {
  const done = { status: "completed" };
  const items = [
    ...(thinking ? [{ type: "reasoning", summary: [], encrypted_content: thinking.signature }] : []),
    ...(text
      ? [
          {
            type: "message",
            role: "assistant",
            content: [{ type: "output_text", text, annotations: [] }],
            ...done,
          },
        ]
      : []),
    ...calls.map(({ id, name, args }) => ({
      type: "function_call",
      call_id: id,
      name,
      arguments: args,
      ...done,
    })),
  ];
  return items.map((fields) => {
    const id = `item_${stored.size}`;
    const item = { ...fields, id } as ResponseInputItem;
    stored.set(id, item);
    return item;
  });
}

function eventsOf(item: ResponseInputItem, output_index: number): { type: string }[] {
  const at = { output_index, item_id: Object(item).id };
  const added = (empty: object) => ({
    type: "response.output_item.added",
    output_index,
    item: { ...item, ...empty },
  });
  const done = { type: "response.output_item.done", output_index, item };
  if (item.type === "function_call") {
    const type = "response.function_call_arguments.delta";
    return [
      added({ arguments: "" }),
      ...halves(item.arguments).map((delta) => ({ type, ...at, delta })),
      done,
    ];
  }
  if (item.type !== "message") return [added({}), done];
  const inText = { ...at, content_index: 0 };
  const part = { type: "output_text", text: "", annotations: [] };
  return [
    added({ content: [] }),
    { type: "response.content_part.added", ...inText, part },
    ...halves(textOf(item.content)).map((delta) => ({
      type: "response.output_text.delta",
      ...inText,
      delta,
    })),
    done,
  ];
}
