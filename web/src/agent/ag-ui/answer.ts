import {
  type AbstractAgent,
  type BaseEvent,
  defaultApplyEvents,
  EventType,
  type Message,
  type RunAgentInput,
  type RunFinishedEvent,
  type ToolCall,
  transformChunks,
} from "@ag-ui/client";
import { from, fromEvent, lastValueFrom, type Subscriber, takeUntil, tap } from "rxjs";
import type { TurnAnswer } from "../../model/turn.js";
import { type Call, isPlanTool } from "../turn/calls.js";
import { CONTINUE, type Note } from "../turn/notes.js";
import type { Standing } from "../turn/standing.js";
import type { Turn } from "../turn/turn.js";
import { entriesOf, forBackend, forClient, noteEvents, openCalls, resultEvent } from "./messages.js";
import { BackendResults, leaveToPage } from "./results.js";

interface AnswerSetup {
  turn: Turn;
  input: RunAgentInput;
  next: AbstractAgent;
  client: Subscriber<BaseEvent>;
  unguarded: readonly string[];
  stop: AbortSignal | undefined;
}

/** One answer as one run for the client, though the backend is run again after each step with a plan call. */
export class Answer {
  readonly #setup: AnswerSetup;
  readonly #results: BackendResults;
  /** What the client holds once it has applied every event but `#unread`. */
  #messages: Message[];
  #state: RunAgentInput["state"];
  #unread: BaseEvent[] = [];
  /** No event may come before the run's start, so the first notes wait for it. */
  #held: BaseEvent[] | undefined = [];
  #runs = 0;
  #said = "";
  #usage: NonNullable<RunFinishedEvent["usage"]> = [];

  constructor(setup: AnswerSetup) {
    this.#setup = setup;
    this.#results = new BackendResults(setup.turn, setup.input);
    this.#messages = setup.input.messages;
    this.#state = setup.input.state;
  }

  async play({ position, endsOnWords }: Standing): Promise<void> {
    const { turn, input } = this.#setup;
    const { signal } = turn;
    const resuming = Boolean(input.resume?.length);
    let notes: Note[] | undefined = resuming ? [] : await turn.notes(position);
    if (endsOnWords && !resuming) notes.push(CONTINUE);
    let last: BaseEvent | undefined;
    while (notes) {
      for (const event of notes.flatMap(noteEvents)) this.#emit(event);
      await this.#catchUp();
      const known = new Set(this.#messages.map(({ id }) => id));
      last = signal.aborted ? undefined : await this.#ask();
      await this.#catchUp();
      notes = await this.#decide(
        last,
        this.#messages.filter(({ id }) => !known.has(id)),
      );
    }
    this.#end(last);
  }

  /** Runs the backend once. Gives the event that ended the run, which is held back. */
  async #ask(): Promise<BaseEvent | undefined> {
    const { turn, input, next } = this.#setup;
    const again = this.#runs++ > 0;
    const { resume, ...rest } = input;
    const request = {
      ...(again ? { ...rest, runId: `${input.runId}-${this.#runs}` } : input),
      messages: forBackend(this.#messages, !again && Boolean(resume?.length)),
      state: this.#state,
    };
    let last: BaseEvent | undefined;
    const pass = (event: BaseEvent) => {
      this.#results.read(event);
      if (event.type === EventType.RUN_FINISHED || event.type === EventType.RUN_ERROR) last = event;
      else if (event.type === EventType.RUN_STARTED) this.#start(forClient(event));
      else this.#emit(forClient(event));
    };
    try {
      const events = next
        .run(request)
        .pipe(transformChunks(false), takeUntil(fromEvent(turn.signal, "abort")));
      await lastValueFrom(events.pipe(tap(pass)), { defaultValue: undefined });
    } catch (error) {
      this.#results.recordAll();
      if (Object(error).name === "AbortError") turn.stop();
      throw error;
    } finally {
      // Notes count as told, so the client must keep them even if the request failed.
      if (this.#held?.length) this.#start();
    }
    this.#usage.push(...((last as RunFinishedEvent | undefined)?.usage ?? []));
    return last;
  }

  /** Answers the run's calls. Gives what to tell the model as it is asked again, unless the answer is over. */
  async #decide(last: BaseEvent | undefined, added: Message[]): Promise<Note[] | undefined> {
    const { turn } = this.#setup;
    const { outcome } = Object(last);
    if (last?.type !== EventType.RUN_FINISHED || outcome?.type === "cancelled") turn.stop();
    const responses = added.filter((message) => message.role === "assistant");
    turn.count(Math.max(1, responses.length));
    this.#said = responses.findLast(({ content }) => content?.trim())?.content ?? this.#said;

    // However the run ended, the app may run the calls that it left open.
    const calls = openCalls(added);
    const interrupts: { toolCallId?: string }[] = outcome?.type === "interrupt" ? outcome.interrupts : [];
    this.#results.recordEarlier();
    const left = await this.#answer(calls, interrupts);
    this.#results.recordAll();
    leaveToPage(turn.plan, left);
    if (turn.signal.aborted) return undefined;
    if (outcome?.type === "interrupt") return void (await turn.end({ waiting: true }));
    if (left.length > 0) return void turn.handOver(true);
    if (calls.length > 0) return turn.stepsLeft > 0 ? turn.notes() : undefined;
    // A backend that ends on the result of its own tool has reached its own cap.
    const notes = entriesOf(added).at(-1)?.role === "tool" ? [] : await turn.finish(this.#said);
    return notes.length > 0 ? [...notes, ...(await turn.notes())] : undefined;
  }

  /** Gives the ids of the calls that are left for the app to answer. */
  async #answer(open: ToolCall[], interrupts: { toolCallId?: string }[]): Promise<string[]> {
    const { input, unguarded } = this.#setup;
    const frontend = open.filter((call) => input.tools.some(({ name }) => name === call.function.name));
    const left = new Set(open.map(({ id }) => id));
    if (frontend.length === 0) return [...left];
    const calls = frontend.map(({ id, function: { name, arguments: args } }) => ({
      name,
      args: args || {},
      unguarded: unguarded.includes(name),
      withheld: isPlanTool(name) && interrupts.some(({ toolCallId }) => toolCallId === id),
    }));
    for (const [index, { run, text }] of (await this.#apply(calls)).entries()) {
      if (run || calls[index]?.withheld) continue;
      const id = frontend[index]?.id ?? "";
      this.#emit(resultEvent(id, text));
      left.delete(id);
    }
    return [...left];
  }

  /** While the backend runs, its request reports a Stop. While a check does, nothing else would. */
  async #apply(calls: Call[]): Promise<TurnAnswer[]> {
    const { turn, stop } = this.#setup;
    const onStop = () => turn.stop();
    stop?.addEventListener("abort", onStop);
    const answers = await turn.apply(calls);
    stop?.removeEventListener("abort", onStop);
    return answers;
  }

  #start(event?: BaseEvent): void {
    const { input, client } = this.#setup;
    if (!this.#held) return;
    client.next(event ?? { type: EventType.RUN_STARTED, threadId: input.threadId, runId: input.runId });
    for (const held of this.#held) client.next(held);
    this.#held = undefined;
  }

  #emit(event: BaseEvent): void {
    this.#unread.push(event);
    if (this.#held) this.#held.push(event);
    else this.#setup.client.next(event);
  }

  #end(last: BaseEvent | undefined): void {
    const { input, client } = this.#setup;
    if (last?.type === EventType.RUN_ERROR) client.next(last);
    if (last?.type !== EventType.RUN_FINISHED) return;
    const { outcome } = last as RunFinishedEvent;
    client.next({
      ...last,
      runId: input.runId,
      // The client then works out for itself which calls are pending, and this has answered some.
      ...(outcome?.type === "success" && { outcome: { type: "success" } }),
      ...(this.#usage.length > 0 && { usage: this.#usage }),
    });
  }

  /** Applies the events as the client does. Its own messages lag behind, so they cannot be read. */
  async #catchUp(): Promise<void> {
    const input = { ...this.#setup.input, state: this.#state };
    const holder = { messages: this.#messages } as AbstractAgent;
    await defaultApplyEvents(input, from(this.#unread.splice(0)), holder, []).forEach(
      ({ messages, state }) => {
        if (messages) this.#messages = messages;
        if (state !== undefined) this.#state = state;
      },
    );
  }
}
