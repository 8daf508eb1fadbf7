// How a note is kept in an answer, and how it reaches the model from there.

import type { UIMessage, UIMessageChunk } from "ai";
import { BRIDGE } from "../../generated/tools.js";
import { idOfNote, kindOfNote, type Note } from "../turn/notes.js";
import { endingOf, type Part } from "./parts.js";

/** Every version of the SDK, and every store of its messages, keeps a data part. */
export const DATA = "data-chatplan";

export function noteChunk(note: Note, steering: boolean): UIMessageChunk {
  const id = idOfNote(note);
  const { text } = note;
  return steering
    ? { type: "steering-message", id, parts: [{ type: "text", text }] }
    : { type: DATA, id, data: { text } };
}

export function noteIn(part: Part): Note | undefined {
  const kind = part.type === "steering-message" || part.type === DATA ? kindOfNote(part.id) : undefined;
  if (!kind) return undefined;
  const { text } = part.type === "steering-message" ? Object(part.parts[0]) : Object(Object(part).data);
  return typeof text === "string" ? { kind, text } : undefined;
}

/** What kind of text this is, if it is one that was added for the model. A route may have stored it. */
export function addedKind(part: Part): unknown {
  return part.type === "text" ? part.providerMetadata?.chatplan?.kind : undefined;
}

/**
 * Turns the notes into what `convertToModelMessages` reads as the user's words. Those that open an answer
 * join the user's message, so that a turn's first request still ends with that message.
 */
export function placeNotes<Message extends UIMessage>(messages: readonly Message[]): Message[] {
  const placed: Message[] = [];
  for (const message of messages) {
    if (message.role !== "assistant") {
      placed.push(message);
      continue;
    }
    const parts = [...message.parts];
    const ask = placed.at(-1);
    if (ask?.role === "user") placed[placed.length - 1] = withNotes(ask, takeOpeningNotes(parts));
    placed.push(...splitAtNotes(message, parts));
  }
  return placed;
}

/** Leaves no note or message of the user's straight after a result, which some providers refuse. */
export function withBridges<Message extends UIMessage>(messages: readonly Message[]): Message[] {
  const bridge: Part = { type: "text", text: BRIDGE, providerMetadata: { chatplan: { kind: "bridge" } } };
  return messages.map((message, index) => {
    if (message.role !== "assistant") return message;
    const parts: Part[] = [];
    const addBridge = () => endingOf(parts) === "results" && parts.push({ type: "step-start" }, bridge);
    for (const part of message.parts) {
      if (part.type === "steering-message") addBridge();
      parts.push(part);
    }
    if (messages[index + 1]?.role === "user") addBridge();
    return { ...message, parts };
  });
}

/** An app may write data parts of its own before the answer's first step. */
function takeOpeningNotes(parts: Part[]): Note[] {
  const end = parts.findIndex((part) => !part.type.startsWith("data-") && !noteIn(part));
  const opening = parts.splice(0, end < 0 ? parts.length : end);
  parts.unshift(...opening.filter((part) => !noteIn(part)));
  return opening.flatMap((part) => noteIn(part) ?? []);
}

function withNotes<Message extends UIMessage>(ask: Message, notes: Note[]): Message {
  const texts = notes.map(({ kind, text }) => ({
    type: "text",
    text,
    providerMetadata: { chatplan: { kind } },
  }));
  return { ...ask, parts: [...ask.parts, ...texts] };
}

/** The last piece keeps the answer's id, by which a route knows that it continues that answer. */
function splitAtNotes<Message extends UIMessage>(answer: Message, parts: Part[]): Message[] {
  const pieces: Message[] = [];
  let piece: Part[] = [];
  function close(id: string) {
    if (piece.length > 0) pieces.push({ ...answer, id, parts: piece });
    piece = [];
  }
  for (const part of parts) {
    const note = noteIn(part);
    if (part.type !== DATA) piece.push(part);
    else if (note) {
      const id = `${answer.id}-${pieces.length}`;
      close(id);
      pieces.push({ id: `${id}-note`, role: "user", parts: [{ type: "text", text: note.text }] } as Message);
    }
  }
  close(answer.id);
  return pieces;
}
