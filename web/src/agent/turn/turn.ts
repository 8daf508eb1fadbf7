import { MAX_SAID, RENEW_MS } from "../../generated/limits.js";
import { INTERRUPTED } from "../../generated/tools.js";
import type {
  TurnAnswer,
  TurnCommand,
  TurnReply,
  TurnRequest,
  TurnRun,
  TurnVerdict,
} from "../../model/turn.js";
import type { AgentPlan } from "../../model/types.js";
import { Timer } from "../../timing/timer.js";
import { type ApplyOptions, type Call, forEngine, orFailure } from "./calls.js";
import { verdictOf } from "./check.js";
import type { Note } from "./notes.js";
import { type CheckedOptions, scopeOf } from "./options.js";
import { UnsentRuns } from "./runs.js";

/** How long a chat gets to answer one of the app's tools and send again before the activity changes. */
const HANDOVER_MS = 300;

const CUT_SHORT: TurnAnswer = { run: false, text: INTERRUPTED, stopped: "ended" };

export type Beginning = Pick<TurnRequest, "key" | "review" | "resume" | "turn">;
type Ending = Pick<TurnRequest, "paused" | "waiting">;

/** By plan and not by adapter, since a component may make a new adapter on every render. */
const running = new WeakMap<AgentPlan, Turn>();

/** One stream's hold on the engine's turn. It sends the four commands, and decides nothing. */
export class Turn {
  readonly plan: AgentPlan;
  readonly #options: CheckedOptions;
  readonly #abort = new AbortController();
  readonly #renewal = new Timer();
  readonly #runs = new UnsentRuns();
  /** The engine's name for the turn. There is none if it could not begin, or is another tab's. */
  #id: string | undefined;
  #beginning: Promise<unknown> | undefined;
  #ending: Promise<void> | undefined;
  #stopped = false;
  #showsWorking = false;
  /** The engine's count, which goes on here while the plan cannot be asked. */
  #requestsLeft: number;
  /** The requests since the last `count`, and the responses beyond those that the engine has yet to hear of. */
  #requests = 0;
  #extra = 0;

  constructor(plan: AgentPlan, options: CheckedOptions, stop?: AbortSignal) {
    this.plan = plan;
    this.#options = options;
    this.#requestsLeft = options.maxSteps;
    if (stop?.aborted) this.stop();
    else stop?.addEventListener("abort", () => this.stop(), { once: true });
  }

  static runningOn(plan: AgentPlan): Turn | undefined {
    return running.get(plan);
  }

  get id(): string | undefined {
    return this.#id;
  }

  /** Aborted by Stop, and when a newer turn, a rewind or a delete is found to have ended this one. */
  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  /** How many responses may follow those that `count` has been told of. */
  get stepsLeft(): number {
    return this.#requestsLeft + this.#requests;
  }

  async begin(beginning: Beginning): Promise<void> {
    if (this.signal.aborted) return;
    const begun = this.#begin(beginning);
    this.#beginning = begun.catch(() => {});
    await begun;
  }

  /** In place of `begin`, for a stream that shows as working but holds no turn. */
  showWorking(): void {
    if (this.signal.aborted) return;
    this.#showsWorking = true;
    this.plan.setActivity("working");
  }

  /**
   * Comes before each request. `position` names the last thing that the model said. News that cannot be
   * fetched stays untold, and comes with the next result.
   */
  async notes(position?: string): Promise<Note[]> {
    const reply = this.signal.aborted ? undefined : await this.#send("notes", { position });
    if (reply?.ended) this.#lose();
    this.#requestsLeft = reply?.stepsLeft ?? this.#requestsLeft - 1;
    this.#requests++;
    return [...(reply?.notes ?? [])];
  }

  /** Takes note of the responses that have come. An app's own loop can get several for one `notes`. */
  count(responses: number): void {
    const extra = Math.max(0, responses - this.#requests);
    this.#extra += extra;
    this.#requestsLeft -= extra;
    this.#requests = 0;
  }

  /** Takes note of a call of work that really ran. It goes on its step's record with the next command. */
  ran(run: TurnRun): void {
    this.#runs.add(run);
  }

  /** Answers a response's calls, in their order, once the app has checked what they finish. It never rejects. */
  async apply(calls: readonly Call[], options?: ApplyOptions): Promise<TurnAnswer[]> {
    const check = options?.preview ? undefined : this.#options.check;
    const verdicts: TurnVerdict[] = [];
    const send = () =>
      this.#command("apply", {
        ...options,
        calls: calls.map(forEngine),
        ...(check && { check: true, verdicts }),
      });
    while (!this.#stopped) {
      const { answers, ended, checks } = await orFailure(calls, send);
      if (ended) this.#lose();
      if (!check || !checks)
        return answers.map((answer) => (answer.run && this.signal.aborted ? CUT_SHORT : answer));
      // One at a time, since two runs of an app's tests may get in each other's way.
      for (const asked of checks)
        if (!this.signal.aborted) verdicts.push(await verdictOf(check, asked, this.signal));
      if (this.signal.aborted) break;
    }
    return calls.map(() => CUT_SHORT);
  }

  /** The model ended with `text`. Gives the notes to ask it again with, or none, and then the turn is over. */
  async finish(text: string): Promise<Note[]> {
    const reconcile = await scopeOf(this.#options, this.plan, text);
    if (this.signal.aborted) return [];
    const reply = await this.#send("end", { said: text.slice(-MAX_SAID), reconcile });
    if (reply && !reply.ended) return [...reply.notes];
    if (reply) this.#ending ??= Promise.resolve(this.#letGo());
    await this.end();
    return [];
  }

  /** Only the first ending counts. It never rejects. */
  end(ending: Ending = {}): Promise<void> {
    this.#ending ??= this.#end(ending);
    return this.#ending;
  }

  /** Pauses without a flicker if the chat sends again at once, with the output of a tool of its own. */
  handOver(waiting: boolean): void {
    if (this.#ending) return;
    this.#ending = Promise.resolve();
    if (!this.#id) void this.#sendRuns();
    setTimeout(() => void this.#end({ paused: true, waiting }), HANDOVER_MS);
  }

  stop(): void {
    this.#stopped = true;
    this.#lose();
  }

  async #begin(beginning: Beginning): Promise<void> {
    const maxSteps = Math.min(Math.ceil(this.#options.maxSteps), 2 ** 31);
    // A turn that is being handed over has yet to send its last runs, and cannot once this one has begun.
    const handing = running.get(this.plan);
    if (handing && beginning.resume) for (const run of handing.#runs.next()) this.ran(run);
    else if (handing) await handing.#sendRuns();
    const reply = await this.plan.turn("begin", { ...beginning, maxSteps });
    this.#id = reply.turn ?? beginning.turn;
    this.#requestsLeft = reply.stepsLeft;
    if (reply.ended) return this.#lose();
    this.#showsWorking = true;
    // The older turn would find out at its next command. This spares it the rest of a request.
    const older = running.get(this.plan);
    running.set(this.plan, this);
    if (older) older.#lose();
    this.#renewLater();
  }

  /** An `apply` with no calls keeps the agent shown as working, and finds out if the turn has ended elsewhere. */
  #renewLater(): void {
    this.#renewal.set(RENEW_MS, async () => {
      const { ended } = await orFailure([], () => this.#command("apply", {}));
      if (this.#ending) return;
      if (ended) this.#lose();
      else this.#renewLater();
    });
  }

  #lose(): void {
    void this.end();
    this.#abort.abort();
  }

  async #end(ending: Ending): Promise<void> {
    await this.#beginning;
    if (!this.#id) await this.#sendRuns();
    const reply = await this.#send("end", ending);
    this.#letGo();
    // The engine has not ended the activity, so this must, unless a newer turn has taken it over.
    if (!reply && this.#showsWorking && !running.has(this.plan))
      this.plan.setActivity(ending.waiting ? "waiting" : "idle");
  }

  #letGo(): void {
    this.#renewal.clear();
    if (running.get(this.plan) === this) running.delete(this.plan);
  }

  /** For runs that no other command will carry. */
  async #sendRuns(): Promise<void> {
    if (this.#runs.next().length > 0) await this.#command("apply", {}).catch(() => {});
  }

  /** Gives nothing if the plan cannot be asked. */
  async #send(command: TurnCommand, request: TurnRequest): Promise<TurnReply | undefined> {
    if (!this.#id) return undefined;
    const extra = this.#extra;
    this.#extra = 0;
    return this.#command(command, { ...request, extra }).catch(() => undefined);
  }

  async #command(command: TurnCommand, request: TurnRequest): Promise<TurnReply> {
    const runs = this.#runs.next();
    const reply = await this.plan.turn(command, { ...request, turn: this.#id, runs });
    if (!request.preview && !reply.checks) this.#runs.stored(runs);
    return reply;
  }
}
