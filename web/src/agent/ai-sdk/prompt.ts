// What planTurn sends the model. An app may prune it at any point, so a note is tied to the result that it
// follows and not to a place.

import {
  convertToModelMessages,
  type LanguageModel,
  type ModelMessage,
  type ToolResultPart,
  type UIMessage,
  type UIMessageChunk,
} from "ai";
import { BRIDGE } from "../../generated/tools.js";
import type { Note } from "../turn/notes.js";
import type { Turn } from "../turn/turn.js";
import { noteChunk } from "./notes.js";
import { isCall } from "./parts.js";
import type { Transcript } from "./transcript.js";
import { markMessages } from "./turn-for.js";
import { wholeResponsesFrom } from "./whole-response.js";

export type Convert<Message> = (messages: Message[]) => ModelMessage[] | Promise<ModelMessage[]>;

export type PrepareStep = (step: {
  stepNumber: number;
  messages: ModelMessage[];
  model?: LanguageModel;
}) => Promise<{ messages: ModelMessage[]; model?: LanguageModel }>;

/** The messages of one answer's requests. */
export class Prompt<Message extends UIMessage> {
  readonly #turn: Turn;
  readonly #transcript: Transcript<Message>;
  readonly #convert: Convert<Message>;
  /** Each result that a note has joined, by the result as the SDK made it. Only version 7 keeps our copy. */
  readonly #joined = new WeakMap<object, ToolResultPart>();
  /** The notes of the running request that its stream has yet to show, each with the step that it came before. */
  #unshown: { note: Note; step: number }[] = [];
  /** What the last step was sent, and how many steps of the answer came before it. */
  #last: { messages: ModelMessage[]; stepsBefore: number } | undefined;

  constructor(turn: Turn, transcript: Transcript<Message>, convert: Convert<Message>) {
    this.#turn = turn;
    this.#transcript = transcript;
    this.#convert = convert;
  }

  /** The settings of the next request. */
  async next(): Promise<{ messages: ModelMessage[]; prepareStep: PrepareStep }> {
    const messages = arrange(await this.#converted(), this.#transcript.noteTexts);
    markMessages(this.#turn, messages);
    const { steps } = this.#transcript;
    this.#last = undefined;
    return { messages, prepareStep: (step) => this.#prepare(step, steps + step.stepNumber) };
  }

  /** Puts each note before its step, or before the end if that step never came. */
  keepNotesIn(stream: ReadableStream<UIMessageChunk>): ReadableStream<UIMessageChunk> {
    let steps = 0;
    const transform: TransformerTransformCallback<UIMessageChunk, UIMessageChunk> = (chunk, controller) => {
      const ends = chunk.type === "error" || chunk.type === "abort";
      if (ends || chunk.type === "start-step") {
        const due = this.#unshown.filter(({ step }) => ends || step <= steps);
        this.#unshown = this.#unshown.slice(due.length);
        for (const { note } of due) controller.enqueue(noteChunk(note, false));
        steps++;
      }
      controller.enqueue(chunk);
    };
    return stream.pipeThrough(new TransformStream({ transform }));
  }

  /** A reminder goes on from what the model was last sent, since `convert` would prune this answer's own results. */
  async #converted(): Promise<ModelMessage[]> {
    const rest = this.#last && this.#transcript.since(this.#last.stepsBefore);
    // Only `convert` knows what a tool's output is to the model.
    if (!this.#last || !rest || rest.some(({ parts }) => parts.some(isCall))) {
      return this.#convert(this.#transcript.messages);
    }
    return [...this.#last.messages, ...(await convertToModelMessages(rest))];
  }

  async #prepare(step: Parameters<PrepareStep>[0], stepsBefore: number): ReturnType<PrepareStep> {
    const notes = step.stepNumber > 0 ? await this.#turn.notes() : [];
    this.#unshown.push(...notes.map((note) => ({ note, step: step.stepNumber })));
    const result = lastResultIn(step.messages.at(-1));
    for (const { text } of notes) {
      if (result) this.#joined.set(result, withText(this.#joined.get(result) ?? result, text));
    }
    const messages = step.messages.map((message) => withResults(message, (part) => this.#joined.get(part)));
    if (!result) messages.push(...notes.map(({ text }) => ({ role: "user" as const, content: text })));
    this.#last = { messages, stepsBefore };
    markMessages(this.#turn, [...step.messages, ...messages]);
    return { messages, ...(await wholeResponsesFrom(step.model, step.messages)) };
  }
}

/**
 * Leaves no user's message straight after a result, which some providers refuse. A note joins that result, so
 * that it does not push it out of what an app keeps when it prunes.
 */
function arrange(messages: readonly ModelMessage[], noteTexts: ReadonlySet<string>): ModelMessage[] {
  const arranged: ModelMessage[] = [];
  for (const message of messages) {
    const before = arranged.at(-1);
    const result = lastResultIn(before);
    const text = message.role === "user" && textOf(message.content);
    if (!before || !result || text === false) {
      arranged.push(message);
    } else if (noteTexts.has(text)) {
      arranged[arranged.length - 1] = withResults(before, (part) =>
        part === result ? withText(part, text) : part,
      );
    } else {
      arranged.push({ role: "assistant", content: BRIDGE }, message);
    }
  }
  return arranged;
}

function textOf(content: Extract<ModelMessage, { role: "user" }>["content"]): string {
  return typeof content === "string" ? content : content.map((part) => Object(part).text ?? "").join("");
}

function lastResultIn(message: ModelMessage | undefined): ToolResultPart | undefined {
  return message?.role === "tool"
    ? message.content.findLast((part) => part.type === "tool-result")
    : undefined;
}

function withResults(
  message: ModelMessage,
  replace: (result: ToolResultPart) => ToolResultPart | undefined,
): ModelMessage {
  if (message.role !== "tool") return message;
  const content = message.content.map((part) => (part.type === "tool-result" && replace(part)) || part);
  return { ...message, content };
}

function withText(result: ToolResultPart, text: string): ToolResultPart {
  const { output } = result;
  const followedBy = (first: string | undefined) => `${first ?? ""}\n\n${text}`;
  switch (output.type) {
    case "content":
      return { ...result, output: { ...output, value: [...output.value, { type: "text", text }] } };
    case "execution-denied":
      return {
        ...result,
        output: { ...output, reason: followedBy(output.reason ?? "The call was denied.") },
      };
    case "json":
    case "error-json": {
      const type = output.type === "json" ? "text" : "error-text";
      return { ...result, output: { ...output, type, value: followedBy(JSON.stringify(output.value)) } };
    }
    default:
      return { ...result, output: { ...output, value: followedBy(output.value) } };
  }
}
