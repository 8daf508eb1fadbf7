import type { UIMessageChunk } from "ai";
import type { CallIds } from "../turn/call-ids.js";
import { isPlanTool } from "../turn/calls.js";

type Finish = Extract<UIMessageChunk, { type: "finish" }>;

export interface Call {
  readonly id: string;
  readonly tool: string;
  readonly input: unknown;
  readonly dynamic?: boolean;
  /** `invalid`: the SDK could not parse it, or knows no such tool. `relayed`: the adapter answered it. */
  state: "open" | "invalid" | "approval" | "answered" | "relayed";
}

/**
 * Where a reply leaves the answer. `results`: the model has yet to read them. `app`: the app runs a tool
 * of its own, or ended its loop. `said`: the model finished with words. `cut`: it could not finish.
 */
type Standing = "results" | "app" | "approval" | "said" | "cut";

/** What the app streams for one request: one step or several. */
export class Reply {
  steps = 0;
  /** Held back, since the answer may go on with another request. */
  finish: Finish = { type: "finish" };
  /** The error or abort that ended it, held back likewise. */
  failure: UIMessageChunk | undefined;
  /** The last text that the model wrote. */
  text = "";
  readonly #ids: CallIds;
  readonly #cutBy: readonly (string | undefined)[];
  /** From the provider's id to the chat's, for the calls of the present step. */
  readonly #renamed = new Map<string, string>();
  readonly #calls = new Map<string, Call>();
  readonly #approvals = new Map<string, string>();
  #inStep = false;
  #stepHasText = false;
  #dropped = false;

  /** Before `ai` 7.1 had `steering`, a provider's stream that broke off finished as `other` or `unknown`. */
  constructor(ids: CallIds, steering: boolean) {
    this.#ids = ids;
    this.#cutBy = ["interrupted", "error", "content-filter", ...(steering ? [] : ["other", "unknown"])];
  }

  /** The calls of the last step, in the model's order, without those that the provider runs itself. */
  get calls(): Call[] {
    return [...this.#calls.values()];
  }

  /** It ended in the middle of a step, with no word why. */
  get dropped(): boolean {
    return this.#dropped;
  }

  get standing(): Standing {
    const { calls } = this;
    const reason = this.finish.finishReason;
    if (this.failure || this.#dropped || this.#cutBy.includes(reason)) return "cut";
    if (calls.length === 0) return reason === "length" ? "cut" : "said";
    if (calls.some(({ state }) => state === "approval")) return "approval";
    if (calls.some(({ state }) => state === "open")) return "app";
    if (calls.some(({ state }) => state === "relayed")) return "results";
    // The SDK makes one step unless told otherwise, so after several it was the app's own cap that ended them.
    const unread = calls.some(({ tool, state }) => isPlanTool(tool) || state === "invalid");
    return unread && this.steps <= 1 ? "results" : "app";
  }

  /** The id by which the SDK knows a call of the present step. */
  providersId(chatsId: string): string {
    return [...this.#renamed].find(([, renamed]) => renamed === chatsId)?.[0] ?? chatsId;
  }

  /** Yields the chunks to pass on, and takes note of them. */
  async *read(stream: ReadableStream<UIMessageChunk>, signal: AbortSignal): AsyncGenerator<UIMessageChunk> {
    for await (const received of chunksOf(stream, signal)) {
      if (received.type === "error" || received.type === "abort") {
        this.failure = received;
        return;
      }
      this.#noteStep(received);
      const chunk = this.#distinct(received);
      this.#noteCall(chunk);
      if (chunk.type !== "finish") yield chunk;
    }
    this.#dropped = this.#inStep;
  }

  /** A chat writes an output to every call with its id, so one that the conversation holds is replaced. */
  #distinct(chunk: UIMessageChunk): UIMessageChunk {
    if (!("toolCallId" in chunk)) return chunk;
    const id = chunk.toolCallId;
    if (chunk.type === "tool-input-start" || ("toolName" in chunk && !this.#renamed.has(id))) {
      this.#renamed.set(id, this.#ids.distinct(id));
    }
    return { ...chunk, toolCallId: this.#renamed.get(id) ?? id };
  }

  #noteStep(chunk: UIMessageChunk): void {
    if (chunk.type === "start-step") {
      this.steps++;
      this.#renamed.clear();
    }
    if (chunk.type === "start-step" || chunk.type === "reset-step") {
      this.#calls.clear();
      this.#inStep = true;
      this.#stepHasText = false;
    }
    if (chunk.type === "finish-step" || chunk.type === "finish") this.#inStep = false;
    if (chunk.type === "finish") this.finish = chunk;
    if (chunk.type === "text-delta") {
      this.text = this.#stepHasText ? this.text + chunk.delta : chunk.delta;
      this.#stepHasText = true;
    }
  }

  #noteCall(chunk: UIMessageChunk): void {
    switch (chunk.type) {
      case "tool-input-available":
      case "tool-input-error": {
        if (chunk.providerExecuted) return;
        const { toolCallId: id, toolName: tool, input, dynamic } = chunk;
        const state = chunk.type === "tool-input-error" ? "invalid" : "open";
        this.#calls.set(id, { id, tool, input, dynamic, state });
        return;
      }
      case "tool-approval-request": {
        const id = chunk.toolCallId;
        this.#approvals.set(chunk.approvalId, id);
        // A call that the provider runs can need the user's approval too.
        this.#calls.set(id, { id, tool: "", input: undefined, ...this.#calls.get(id), state: "approval" });
        return;
      }
      case "tool-approval-response":
        this.#mark(this.#approvals.get(chunk.approvalId) ?? "", "open");
        return;
      case "tool-output-available":
        if (!chunk.preliminary) this.#mark(chunk.toolCallId, "answered");
        return;
      case "tool-output-error":
      case "tool-output-denied":
        this.#mark(chunk.toolCallId, "answered");
    }
  }

  /** Before version 7 the SDK repeats an invalid call's error as its output, which does not answer it. */
  #mark(id: string, state: Call["state"]): void {
    const call = this.#calls.get(id);
    if (call && call.state !== "invalid") call.state = state;
  }
}

/** Ends on `signal` also when the stream's source pays it no heed. Safari cannot iterate a stream. */
export async function* chunksOf<Chunk>(
  stream: ReadableStream<Chunk>,
  signal?: AbortSignal,
): AsyncGenerator<Chunk, void> {
  const reader = stream.getReader();
  const cancel = () => void reader.cancel().catch(() => {});
  signal?.addEventListener("abort", cancel);
  try {
    while (!signal?.aborted) {
      const next = await reader.read();
      if (next.done) return;
      yield next.value;
    }
  } finally {
    signal?.removeEventListener("abort", cancel);
    cancel();
  }
}
