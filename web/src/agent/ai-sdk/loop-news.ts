import type { ModelMessage, UIMessageChunk } from "ai";
import type { Note } from "../turn/notes.js";
import type { Turn } from "../turn/turn.js";
import { noteChunk } from "./notes.js";

/** Gives the model the user's edits between the steps of one `streamText`, and keeps them in its stream. */
export class LoopNews {
  readonly #turn: Turn;
  /** Each note, the step that it came before, and its place among the model's messages. */
  readonly #told: { note: Note; step: number; index: number }[] = [];

  constructor(turn: Turn) {
    this.#turn = turn;
  }

  readonly prepareStep = async (step: {
    stepNumber: number;
    messages: ModelMessage[];
  }): Promise<{ messages: ModelMessage[] } | undefined> => {
    const messages = [...step.messages];
    // Version 7 carries a step's messages over to the next one. The others forget them.
    for (const { note, index } of this.#told) {
      if (messages[index]?.role !== "user") messages.splice(index, 0, messageOf(note));
    }
    for (const note of step.stepNumber > 0 ? await this.#turn.news() : []) {
      this.#told.push({ note, step: step.stepNumber, index: messages.length });
      messages.push(messageOf(note));
    }
    return this.#told.length > 0 ? { messages } : undefined;
  };

  /** Puts each note before its step, or before the end if that step never came. */
  keepIn(stream: ReadableStream<UIMessageChunk>): ReadableStream<UIMessageChunk> {
    let steps = 0;
    let kept = 0;
    const transform: TransformerTransformCallback<UIMessageChunk, UIMessageChunk> = (chunk, controller) => {
      const ends = chunk.type === "error" || chunk.type === "abort";
      if (ends || chunk.type === "start-step") {
        const due = this.#told.slice(kept).filter(({ step }) => ends || step <= steps);
        for (const { note } of due) controller.enqueue(noteChunk(note, false));
        kept += due.length;
        steps++;
      }
      controller.enqueue(chunk);
    };
    return stream.pipeThrough(new TransformStream({ transform }));
  }
}

function messageOf({ text }: Note): ModelMessage {
  return { role: "user", content: [{ type: "text", text }] };
}
