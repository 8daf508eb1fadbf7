import { generateId, readUIMessageStream, type UIMessage, type UIMessageChunk } from "ai";
import { CallIds } from "../turn/call-ids.js";
import { mend } from "./mend.js";
import { noteIn, placeNotes } from "./notes.js";
import { type CallPart, endingOf, isCall, isSpoken, type Part } from "./parts.js";

/** The messages as the chat will hold them once it has read the stream. An adapter cannot ask it. */
export class Transcript<Message extends UIMessage> {
  /** Whether the stream goes on with an answer that the chat has already. */
  readonly continues: boolean;
  /** For the calls to come. */
  readonly ids: CallIds;
  readonly #before: Message[];
  readonly #after: Message[];
  readonly #ownIds = new Set<string>();
  #answer: Message | undefined;
  #unread: UIMessageChunk[] = [];

  constructor(request: { messages: Message[]; messageId?: string; trigger: string }) {
    const { messages, messageId, trigger } = request;
    // An approval can continue an answer that is not the last message.
    const named = messages.findIndex(({ id }) => id === messageId);
    const index = named < 0 ? messages.length - 1 : named;
    this.continues = trigger === "submit-message" && messages[index]?.role === "assistant";
    this.#answer = this.continues ? messages[index] : undefined;
    this.#before = messages.slice(0, this.continues ? index : undefined);
    this.#after = this.continues ? messages.slice(index + 1) : [];
    const calls = [...messages, ...this.messages].flatMap(({ parts }) => parts.filter(isCall));
    this.ids = new CallIds(calls.map(({ toolCallId }) => toolCallId));
  }

  /** The assistant's message that is being written, up to the last `catchUp`. */
  get answer(): Message | undefined {
    return this.#answer;
  }

  /** The user's message that starts a turn, until the answer has begun. */
  get ask(): Message | undefined {
    const last = this.#before.at(-1);
    return !this.#answer && last?.role === "user" ? last : undefined;
  }

  /** The answer that `ask` comes straight after, if any. */
  get previousAnswer(): Message | undefined {
    const previous = this.#before.at(-2);
    return previous?.role === "assistant" ? previous : undefined;
  }

  /** Those of the whole conversation. */
  get parts(): Part[] {
    return this.#all.flatMap(({ parts }) => parts);
  }

  get #all(): Message[] {
    return [...this.#before, ...(this.#answer ? [this.#answer] : []), ...this.#after];
  }

  /** What to send. */
  get messages(): Message[] {
    return placeNotes(mend(this.#all, { answer: this.#answer, ownIds: this.#ownIds }));
  }

  /** What to send of the answer, leaving out its first steps. */
  since(steps: number): Message[] {
    const answer = this.#answer;
    if (!answer) return [];
    const starts = answer.parts.flatMap(({ type }, index) => (type === "step-start" ? index : []));
    const rest = { ...answer, parts: answer.parts.slice(starts[steps] ?? answer.parts.length) };
    return placeNotes(mend([rest], { answer: rest, ownIds: this.#ownIds }));
  }

  /** How many steps the answer has. */
  get steps(): number {
    return this.#answer?.parts.filter(({ type }) => type === "step-start").length ?? 0;
  }

  get noteTexts(): Set<string> {
    return new Set(this.parts.flatMap((part) => noteIn(part)?.text ?? []));
  }

  /** Names the last thing that the chat holds of the agent's side. */
  get position(): string {
    const last = this.#answer ?? this.#before.findLast(({ role }) => role === "assistant");
    return last ? `${last.id}-${last.parts.length}` : "start";
  }

  /** The answer's calls that the user has just approved or denied. */
  get decided(): CallPart[] {
    return (this.#answer?.parts ?? []).filter(isCall).filter(({ state }) => state === "approval-responded");
  }

  /** The SDK acts on an approval only while it is the last message. */
  get takesNotes(): boolean {
    return this.decided.length === 0 && this.#after.length === 0;
  }

  /** Whether the request would end on what the model said, with no result or note after it. */
  get endsOnWords(): boolean {
    const parts = this.#answer?.parts ?? [];
    return endingOf(parts) === "words" && !parts.slice(parts.findLastIndex(isSpoken)).some(noteIn);
  }

  record(chunk: UIMessageChunk): void {
    if ("toolName" in chunk) this.#ownIds.add(chunk.toolCallId);
    if (chunk.type !== "tool-input-delta") this.#unread.push(chunk);
  }

  async catchUp(): Promise<void> {
    if (this.#unread.length === 0) return;
    // The reader changes the message in place, and Vue's and Svelte's proxies defeat structuredClone.
    let answer: Message = this.#answer
      ? JSON.parse(JSON.stringify(this.#answer))
      : { id: generateId(), role: "assistant", parts: [] };
    const chunks = this.#unread.splice(0);
    // The chat renames its message when the server names it. The reader would start it afresh.
    for (const chunk of chunks) if (chunk.type === "start") answer.id = chunk.messageId ?? answer.id;
    const stream = new ReadableStream<UIMessageChunk>({
      start(controller) {
        for (const chunk of chunks) {
          controller.enqueue(chunk.type === "start" ? { ...chunk, messageId: undefined } : chunk);
        }
        controller.close();
      },
    });
    for await (const state of readUIMessageStream({ message: answer, stream, terminateOnError: true })) {
      answer = state;
    }
    this.#answer = answer;
  }
}
