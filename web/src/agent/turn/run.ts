import type { Activity, AgentPlan, NamedAgentPlan } from "../../model/types.js";

/** How long a chat gets to answer one of the app's tools and send again before the activity changes. */
const HANDOVER_MS = 300;

/** Kept by plan and not by adapter, since a component may make a new adapter on every render. */
const latest = new WeakMap<AgentPlan, Run>();

/** The agent's hold on a plan for one stream. It owns the activity, and a newer run ends it. */
export class Run {
  /** The user has pressed Stop on this plan before. */
  stopped: boolean;
  readonly #plan: AgentPlan & Partial<Pick<NamedAgentPlan, "release">>;
  readonly #abort = new AbortController();
  #over = false;
  #handover: ReturnType<typeof setTimeout> | undefined;

  constructor(plan: AgentPlan, stop: AbortSignal | undefined) {
    this.#plan = plan;
    const previous = latest.get(plan);
    this.stopped = previous?.stopped ?? false;
    latest.set(plan, this);
    previous?.abandon();
    plan.setActivity("working");
    if (stop?.aborted) this.stop();
    else stop?.addEventListener("abort", () => this.stop(), { once: true });
  }

  /** Aborted when nobody wants the rest of the stream. */
  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  /** Only the first ending counts. It never rejects. */
  async end(activity: Activity): Promise<void> {
    if (this.#over) return;
    this.#over = true;
    if (!this.#show(activity) || activity !== "idle") return;
    // The others would pass over a named agent's step for ever. If this fails, the lead can take it over.
    await this.#plan.release?.().catch(() => {});
  }

  /** Ends without a flicker if the chat sends again at once, with the output of a tool of its own. */
  handOver(activity: Activity): void {
    if (!this.#over) this.#handover = setTimeout(() => this.#show(activity), HANDOVER_MS);
    this.#over = true;
  }

  abandon(): void {
    void this.end("idle");
    this.#abort.abort();
    if (latest.get(this.#plan) !== this) clearTimeout(this.#handover);
  }

  stop(): void {
    if (!this.#over) this.stopped = true;
    this.abandon();
  }

  #show(activity: Activity): boolean {
    const owns = latest.get(this.#plan) === this;
    if (owns) this.#plan.setActivity(activity);
    return owns;
  }
}
