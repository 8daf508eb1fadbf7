import { createHash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";

export interface Call {
  id: string;
  name: string;
  /** JSON text. */
  args: string;
}

/** A request, whichever format it came in. Each tool result is a message of its own. */
export interface Prompt {
  model: string;
  system: string;
  tools: string[];
  messages: { role: "user" | "assistant" | "tool"; text: string; calls?: Call[]; callId?: string }[];
}

export interface Said {
  /** No two responses of one server share it. */
  id: number;
  model: string;
  text: string;
  calls: Call[];
  truncated: boolean;
  thinking?: { text: string; signature: string };
  /** Anthropic's stop reason, where it is none of the usual three. */
  stop?: string;
  /** How each of Anthropic's own web searches went. */
  searches?: ("found" | "failed")[];
}

export interface Wire {
  format: "openai" | "responses" | "anthropic";
  key(headers: IncomingHttpHeaders): string | undefined;
  /** Throws `BadRequest` for what the provider's documents say that it refuses. */
  read(body: unknown, headers: IncomingHttpHeaders): Prompt;
  whole(said: Said): unknown;
  /** The events up to the middle of the last text or call, and the rest. */
  stream(said: Said): [string, string];
  error(status: number, message: string): unknown;
}

export class BadRequest extends Error {
  status: number;

  constructor(message: string, status = 400) {
    super(message);
    this.status = status;
  }
}

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new BadRequest(message);
}

/** Both providers want each call answered once, before anything else is said. */
export function demandResults(messages: Prompt["messages"]): void {
  demand(messages.length > 0, "messages must not be empty.");
  let open: string[] = [];
  for (const { role, calls = [], callId = "" } of [
    ...messages,
    { role: "user", text: "" },
  ] as typeof messages) {
    if (role === "tool") {
      demand(open.includes(callId), `The tool result ${callId} answers no call.`);
      open.splice(open.indexOf(callId), 1);
    } else {
      demand(open.length === 0, `These tool calls have no result: ${open.join(", ")}.`);
      open = calls.map(({ id }) => id);
    }
  }
}

/** Binds a thinking block to the history that it was written after. */
export function signatureOf(history: Prompt["messages"]): string {
  return createHash("sha256").update(JSON.stringify(history)).digest("base64");
}

export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content.map((part) => (/^(input_|output_)?text$/.test(part.type) ? part.text : "")).join("");
}

export function halves(text: string): [string, string] {
  const characters = [...text];
  const middle = Math.ceil(characters.length / 2);
  return [characters.slice(0, middle).join(""), characters.slice(middle).join("")];
}

/** Splits before the last `fromEnd` events. */
export function split(events: string[], fromEnd: number): [string, string] {
  return [events.slice(0, -fromEnd).join(""), events.slice(-fromEnd).join("")];
}
