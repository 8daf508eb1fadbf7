import { AIMessage, type BaseMessage, ToolMessage } from "langchain";
import { isPlanTool } from "../turn/calls.js";
import { PlanCalls } from "../turn/response.js";
import type { Turn } from "../turn/turn.js";
import { callsIn, wasCut } from "./messages.js";

/** How long a graph may be in none of the middleware's hooks before its run counts as over. */
const LAPSE_MS = 2_000;

const CUT_OFF = "This response was cut off, so the call did not apply. Send it again, shorter.";

/** A response's plan calls once they have applied: what each gave, and what that means for a guarded call. */
interface Applied {
  texts: Map<string | undefined, string>;
  calls: PlanCalls;
}

/**
 * A turn while its graph runs. LangChain tells a middleware nothing when a run ends on an interrupt, a limit
 * or another's error, so a session that is left alone lapses. Its next hook, if any, reads the turn from the
 * messages and starts another.
 */
export class Session {
  readonly turn: Turn;
  /** The model's last response. Any other message at the end was put there by another middleware. */
  response: AIMessage | undefined;
  /** The ids of its calls that have not run. If no hook follows, they await the user's approval. */
  pending = new Set<string | undefined>();
  readonly #onOver: () => void;
  #applied: { id: string | undefined; promise: Promise<Applied> } | undefined;
  #busy = 0;
  #failed = false;
  #lapse: ReturnType<typeof setTimeout> | undefined;
  #over = false;

  constructor(turn: Turn, onOver: () => void) {
    this.turn = turn;
    this.#onOver = onOver;
  }

  /** Runs a hook. `stop` is the run's signal. */
  async during<Value>(stop: AbortSignal | undefined, hook: () => Promise<Value>): Promise<Value> {
    const onStop = () => {
      this.turn.run.stop();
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
   * Applies the last response's plan calls, once and in order, though the graph runs its calls side by side.
   * Their ids make it safe for a run that resumes elsewhere to apply them again.
   */
  apply(messages: readonly BaseMessage[]): Promise<Applied> {
    const index = messages.findLastIndex((message) => AIMessage.isInstance(message));
    const response = messages[index] as AIMessage;
    if (!this.#applied || this.#applied.id !== response.id) {
      const results = messages.slice(index).filter(ToolMessage.isInstance);
      this.#applied = { id: response.id, promise: this.#applyAll(response, results) };
    }
    return this.#applied.promise;
  }

  close(): void {
    this.#over = true;
    clearTimeout(this.#lapse);
    this.#onOver();
  }

  /** A call that has a result already is one that the user rejected. */
  async #applyAll(response: AIMessage, results: ToolMessage[]): Promise<Applied> {
    const applied: Applied = { texts: new Map(), calls: new PlanCalls(this.turn.plan) };
    for (const { id, name, args } of callsIn(response)) {
      if (!isPlanTool(name) || results.some(({ tool_call_id }) => tool_call_id === id)) continue;
      const text = wasCut(response)
        ? applied.calls.skip(CUT_OFF)
        : await applied.calls.apply({ name, args }, `${response.id}-${id}`);
      applied.texts.set(id, text);
    }
    return applied;
  }

  /** Only a failure ends the run: another middleware may just be slow, and a named agent keeps its step then. */
  #rest(): void {
    if (this.#failed) void this.turn.run.end("idle");
    else this.turn.run.handOver(this.pending.size > 0 ? "waiting" : "idle");
    this.close();
  }
}
