import type { UIMessage, UIMessageChunk } from "ai";
import { CONTINUE, type Note } from "../turn/notes.js";
import type { Turn } from "../turn/turn.js";
import { noteChunk } from "./notes.js";
import { type Chunks, conclude, interruption, relay } from "./relay.js";
import { Reply } from "./reply.js";
import { StreamedResults, takePageResults } from "./results.js";
import type { Transcript } from "./transcript.js";

export interface AnswerSetup<Message extends UIMessage> {
  turn: Turn;
  transcript: Transcript<Message>;
  /** The SDK has steering messages. */
  steering: boolean;
  /** Notes are kept as steering messages, and not as data parts. */
  steeringNotes: boolean;
  /** Asks the app for one request's stream. `again`: it is not the first for this answer. */
  request(again: boolean): Promise<ReadableStream<UIMessageChunk>>;
  /** The request runs the plan's tools in a loop of its own, so where that ends, the app meant it to. */
  wholeTurn: boolean;
}

/** One answer as one stream, though it may take several requests. It ends early, and in silence, on Stop. */
export class Answer<Message extends UIMessage> {
  readonly #setup: AnswerSetup<Message>;
  readonly #results: StreamedResults;
  #requests = 0;
  #said = "";
  /** The notes for the first request wait for its `start`, since a chat takes a later one for a new message. */
  #held: UIMessageChunk[] = [];

  constructor(setup: AnswerSetup<Message>) {
    this.#setup = setup;
    this.#results = new StreamedResults(setup.turn, setup.transcript);
  }

  async *play(): Chunks {
    const { turn, transcript, steering } = this.#setup;
    const { signal } = turn;
    await transcript.catchUp();
    if (signal.aborted) return;
    const taken = takePageResults(turn, transcript.answer);
    this.#held = this.#recorded([...taken, ...(await this.#openingNotes())]);
    while (!signal.aborted) {
      await transcript.catchUp();
      const reply = new Reply(transcript.ids, steering);
      yield* this.#ask(reply);
      if (signal.aborted) return;
      const decision = await this.#decide(reply);
      if ("last" in decision) return yield* decision.last;
      yield* this.#recorded([...metadataOf(reply.finish), ...this.#chunksOf(decision.notes)]);
    }
    yield* this.#held.splice(0);
  }

  async #openingNotes(): Promise<UIMessageChunk[]> {
    const { turn, transcript } = this.#setup;
    if (!transcript.takesNotes) return [];
    const news = await turn.notes(transcript.position);
    return this.#chunksOf(transcript.endsOnWords ? [...news, CONTINUE] : news);
  }

  async *#ask(reply: Reply): Chunks {
    const { turn, request } = this.#setup;
    const again = this.#requests++ > 0;
    try {
      for await (const chunk of relay(turn, reply, this.#results, await request(again))) {
        if (chunk.type === "start") yield* this.#recorded(this.#start(chunk, again));
        yield* this.#held.splice(0);
        if (chunk.type !== "start") yield* this.#recorded([chunk]);
      }
    } finally {
      // They count as told, so the chat must keep them even if the request failed.
      yield* this.#held.splice(0);
    }
    turn.count(Math.max(1, reply.steps));
    this.#said = reply.text.trim() || this.#said;
  }

  /** A request that ends with a note looks like a new answer to a route, which then names it anew. */
  #start(chunk: Extract<UIMessageChunk, { type: "start" }>, again: boolean): UIMessageChunk[] {
    if (again) return metadataOf(chunk);
    const { continues, answer } = this.#setup.transcript;
    return [continues && chunk.messageId !== undefined ? { ...chunk, messageId: answer?.id } : chunk];
  }

  /** The stream's last chunks, or what to tell the model as it is asked again. */
  async #decide(reply: Reply): Promise<{ last: UIMessageChunk[] } | { notes: Note[] }> {
    const { turn, steering, wholeTurn } = this.#setup;
    const { standing, calls } = reply;
    if (standing === "said") {
      const notes = await turn.finish(this.#said);
      if (notes.length > 0) return { notes: [...notes, ...(await turn.notes())] };
    } else if ((standing === "results" || standing === "app") && turn.stepsLeft <= 0) {
      await turn.end();
      return { last: interruption(steering, reply.finish) };
    } else if (standing === "results" && (!wholeTurn || calls.some(({ state }) => state === "relayed"))) {
      return { notes: await turn.notes() };
    }
    return { last: await conclude(turn, reply, this.#setup) };
  }

  #chunksOf(notes: Note[]): UIMessageChunk[] {
    return notes.map((note) => noteChunk(note, this.#setup.steeringNotes));
  }

  #recorded(chunks: UIMessageChunk[]): UIMessageChunk[] {
    for (const chunk of chunks) this.#setup.transcript.record(chunk);
    return chunks;
  }
}

/** What is left of a start or a finish in the middle of an answer. */
function metadataOf({ messageMetadata }: { messageMetadata?: unknown }): UIMessageChunk[] {
  return messageMetadata == null ? [] : [{ type: "message-metadata", messageMetadata }];
}
