import { AIMessage, type BaseMessage, ToolMessage } from "langchain";
import { NOT_RUN } from "../../generated/tools.js";
import type { TurnAnswer } from "../../model/turn.js";
import { type Call, isPlanTool } from "../turn/calls.js";
import { type Finish, ResponseRuns } from "../turn/response-runs.js";
import type { Turn } from "../turn/turn.js";
import { callsIn, wasCut } from "./messages.js";
import { providersRuns } from "./results.js";
import { isSetAside, realName, setAside } from "./stopped.js";

/** How long a graph may be in none of the middleware's hooks before its run counts as over. */
const LAPSE_MS = 2_000;

const CUT_OFF = `${NOT_RUN}This response was cut off, so the call did not apply. Send it again, shorter.`;
const STOPPED_EARLIER = `${NOT_RUN}The plan stopped this call when it was made. Call it again.`;

type ToolCall = ReturnType<typeof callsIn>[number];

/**
 * A turn while its graph runs. LangChain tells a middleware nothing when a run ends on an interrupt, a limit
 * or another's error, so a session that is left alone lapses. Its next hook, if any, resumes the turn in another.
 */
export class Session {
  readonly turn: Turn;
  /** The model's last response. Any other message at the end was put there by another middleware. */
  response: AIMessage | undefined;
  /** The ids of its calls that have not run. If no hook follows, they await the user's approval. */
  pending = new Set<string | undefined>();
  readonly #unguarded: readonly string[];
  readonly #onOver: () => void;
  readonly #runs: ResponseRuns;
  #applied:
    | { id?: string; answers: Promise<Map<string | undefined, TurnAnswer>>; isOver?: boolean }
    | undefined;
  #busy = 0;
  #failed = false;
  #lapse: ReturnType<typeof setTimeout> | undefined;
  #over = false;

  constructor(turn: Turn, unguarded: readonly string[], onOver: () => void) {
    this.turn = turn;
    this.#unguarded = unguarded;
    this.#onOver = onOver;
    this.#runs = ResponseRuns.of(turn);
  }

  /** Runs a hook. `stop` is the run's signal. */
  async during<Value>(stop: AbortSignal | undefined, hook: () => Promise<Value>): Promise<Value> {
    const onStop = () => {
      this.turn.stop();
      this.close();
    };
    stop?.addEventListener("abort", onStop);
    clearTimeout(this.#lapse);
    this.#busy++;
    this.#failed = false;
    try {
      return await hook();
    } catch (error) {
      this.#failed = !/Interrupt$/.test(Object(error).name);
      throw error;
    } finally {
      stop?.removeEventListener("abort", onStop);
      if (--this.#busy === 0 && !this.#over) this.#lapse = setTimeout(() => this.#rest(), LAPSE_MS);
    }
  }

  /**
   * Takes the model's response. It cannot apply yet, since a plan call may need approval. But a preview shows
   * which of the app's `tools` the guard will stop, and nobody should be asked to approve those.
   */
  async receive(response: AIMessage, tools: readonly unknown[]): Promise<void> {
    const calls = callsIn(response);
    this.turn.count(1);
    for (const run of providersRuns(response)) this.turn.ran(run);
    this.response = response;
    this.pending = new Set(calls.map(({ id }) => id));
    const isWork = ({ name }: ToolCall) =>
      !isPlanTool(name) && tools.some((tool) => Object(tool).name === name);
    if (!calls.some(isWork)) return;
    const previewed = calls.map((call) => this.#forEngine(response, call));
    const answers = await this.turn.apply(previewed, { preview: true });
    response.tool_calls = calls.map((call, index) =>
      isWork(call) && !answers[index]?.run ? setAside(call) : call,
    );
  }

  /** Comes first when the graph starts a call. The caller must await what it gives before the call returns. */
  track(messages: readonly BaseMessage[], call: ToolCall): Finish {
    const response = messages.findLast((message) => AIMessage.isInstance(message));
    return this.#runs.start(response?.tool_calls?.findIndex(({ id }) => id === call.id) ?? 0);
  }

  /** The graph runs a response's calls side by side. The first to come has them all answered. */
  async answer(messages: readonly BaseMessage[], call: ToolCall): Promise<TurnAnswer> {
    const index = messages.findLastIndex((message) => AIMessage.isInstance(message));
    const response = messages[index] as AIMessage;
    if (!this.#applied || this.#applied.id !== response.id) {
      const results = messages.slice(index).filter(ToolMessage.isInstance);
      this.#applied = { id: response.id, answers: this.#apply(response, results) };
    }
    const applied = this.#applied;
    const comesLate = applied.isOver;
    let answer = (await applied.answers).get(call.id);
    applied.isOver = true;
    // A call that has waited, as for approval, may have been held meanwhile.
    if (!answer || (answer.run && comesLate)) {
      [answer] = await this.turn.apply([this.#forEngine(response, call)], { more: true });
    }
    if (isPlanTool(call.name) && wasCut(response))
      return { run: false, text: CUT_OFF, stopped: "not_applied" };
    if (!answer || (answer.run && isSetAside(call)))
      return { run: false, text: STOPPED_EARLIER, stopped: "not_applied" };
    return answer;
  }

  close(): void {
    this.#over = true;
    clearTimeout(this.#lapse);
    this.#onOver();
  }

  /** A call that has a result already is one that the user rejected. */
  async #apply(response: AIMessage, results: ToolMessage[]): Promise<Map<string | undefined, TurnAnswer>> {
    const isRejected = ({ id }: ToolCall) => results.some(({ tool_call_id }) => tool_call_id === id);
    const calls = callsIn(response).filter((call) => isPlanTool(call.name) || !isRejected(call));
    const answers = await this.turn.apply(
      calls.map((call) => this.#forEngine(response, call, isRejected(call))),
    );
    return new Map(answers.map((answer, index) => [calls[index]?.id, answer]));
  }

  /** The ids make it safe for a run that resumes elsewhere to apply the calls again. */
  #forEngine(response: AIMessage, call: ToolCall, isRejected = false): Call {
    const name = realName(call);
    return {
      name,
      args: call.args,
      id: `${response.id}-${call.id}`,
      unguarded: this.#unguarded.includes(name),
      withheld: isRejected || wasCut(response),
    };
  }

  /** Only a failure ends the turn: another middleware may just be slow, and a named agent keeps its step then. */
  #rest(): void {
    if (this.#failed) void this.turn.end();
    else this.turn.handOver(this.pending.size > 0);
    this.close();
  }
}
