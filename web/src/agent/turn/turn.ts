import type { AgentPlan, Brief } from "../../model/types.js";
import { asksUser, type Note } from "./notes.js";
import type { Reconcile, TurnOptions } from "./options.js";
import { NO_PAST, type Past } from "./past.js";
import { Run } from "./run.js";

/** One answer of an agent: what it is told, and whether it is asked again. An adapter carries this out. */
export class Turn {
  readonly plan: AgentPlan;
  readonly run: Run;
  readonly #options: Required<TurnOptions>;
  readonly #past: Past;
  #steps: number;
  #reminded: boolean;

  constructor(plan: AgentPlan, options: Required<TurnOptions>, stop?: AbortSignal, past = NO_PAST) {
    this.plan = plan;
    this.run = new Run(plan, stop);
    this.#options = options;
    this.#past = past;
    // An answer that is continued past the cap starts afresh.
    this.#steps = past.steps % options.maxSteps;
    this.#reminded = past.reminded;
  }

  get stepsLeft(): number {
    return this.#options.maxSteps - this.#steps;
  }

  /**
   * `key` is the id of the user's message. A plan that cannot be reached does not silence a chat whose
   * message is known to be `fresh`: its calls report the failure. But an answer is not replaced while the
   * plan still holds its work, nor begun without the review that was asked for.
   */
  async begin(key: string, { review = false, fresh = false } = {}): Promise<void> {
    try {
      const result = await this.plan.beginTurn(key, { review });
      if (!result.ok) throw new Error(result.text);
    } catch (error) {
      if (review || !fresh) throw error;
    }
  }

  /**
   * What the user did that the model has not heard of. `after` names the last thing that the model said:
   * asked again from there, as after a Stop that came first, the plan repeats itself. News that cannot be
   * fetched stays untold, and comes with the next result.
   */
  async news(after?: string): Promise<Note[]> {
    const callId = after === undefined ? undefined : `news-${after}`;
    const result = await this.plan.news({ callId }).catch(() => undefined);
    return result?.ok && result.text ? [{ kind: "news", text: result.text }] : [];
  }

  /** Takes note of the model's responses. */
  count(steps: number): void {
    this.#steps += steps;
  }

  /** The model ended with `text`. Gives the notes to ask it again with, or none, and then the turn is over. */
  async reconcile(text: string): Promise<Note[]> {
    const brief = await this.plan.brief().catch(() => undefined);
    const asked = Boolean(brief?.open) && asksUser(text);
    const scope = brief?.actionable && !asked && this.stepsLeft > 0 && (await this.#scope(text));
    if (scope && !this.run.signal.aborted) {
      // The news goes first, since it can bring an item of the user's into this turn.
      const notes = [...(await this.news()), ...(await this.#reminder(scope, brief))];
      if (notes.length > 0) return notes;
    }
    // A named agent's question goes to whoever gave it its step, and not to the user.
    await this.run.end(asked && !("release" in this.plan) ? "waiting" : "idle");
    return [];
  }

  /** After a Stop, open work is no sign that the user still wants it. Only taking it up again is. */
  async #scope(text: string): Promise<Reconcile> {
    const { reconcile } = this.#options;
    const wanted = typeof reconcile === "function" ? await reconcile({ plan: this.plan, text }) : reconcile;
    return wanted && (this.run.stopped || this.#past.stopped) ? "turn" : wanted;
  }

  /** An answer gets one reminder, and a conversation is not told twice of the same plan. */
  async #reminder(scope: true | "turn", whole: Brief): Promise<Note[]> {
    if (this.#reminded) return [];
    const brief = scope === "turn" ? await this.plan.brief({ turn: true }).catch(() => undefined) : whole;
    if (!brief?.actionable || this.#past.reminders.includes(brief.text)) return [];
    this.#reminded = true;
    return [{ kind: "reminder", text: brief.text }];
  }
}
