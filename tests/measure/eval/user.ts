// The user's side of a conversation: the plan that they start with, and what they do in the panel.

import type { Plan, Result } from "chatplan";
import { type Ask, type Conversation, type Job, jobWith } from "./conversations.js";
import { itemsOf, type Response } from "./transcript.js";

export class User {
  readonly ids = new Map<Job, string>();
  readonly #plan: Plan;
  readonly #conversation: Conversation;
  #hasEdited = false;

  constructor(plan: Plan, conversation: Conversation) {
    this.#plan = plan;
    this.#conversation = conversation;
  }

  async setUp(): Promise<void> {
    const { task, jobs } = this.#conversation;
    if (!task) return;
    for (const job of jobs.filter(({ twist }) => twist !== "added")) {
      this.#keepId(job, await this.#plan.call("todo_add", { group: task, title: job.title }));
    }
    const held = this.#idOf("held");
    if (held) succeeded(await this.#plan.steer.hold(held));
    // The hold is as old as the plan, so the model has to read the plan to learn of it.
    await this.#plan.news();
  }

  /** The model may have left the hold with nothing to approve, and that is for the checks to judge. */
  async beforeAsking({ approves }: Ask): Promise<void> {
    const held = this.#idOf("held");
    if (approves && held) await this.#plan.steer.approve(held);
  }

  /** Edits the plan once, when a result has first shown the model an item of it. */
  async afterResponse({ calls, after }: Response): Promise<void> {
    const wasShown = itemsOf(after).some(({ id }) => calls.some(({ result }) => result.includes(id)));
    if (this.#hasEdited || !wasShown) return;
    this.#hasEdited = true;
    const added = jobWith(this.#conversation, "added");
    if (added) this.#keepId(added, await this.#plan.user.add({ title: added.title }));
    // The model may have dropped the step already, which the checks judge too.
    const removed = this.#idOf("removed");
    if (removed) await this.#plan.user.remove(removed);
  }

  #idOf(twist: Job["twist"]): string | undefined {
    const job = jobWith(this.#conversation, twist);
    return job && this.ids.get(job);
  }

  #keepId(job: Job, result: Result): void {
    const { item } = succeeded(result);
    if (item) this.ids.set(job, item.id);
  }
}

function succeeded(result: Result) {
  if (!result.ok) throw new Error(`The user's edit was refused: ${result.text}`);
  return result;
}
