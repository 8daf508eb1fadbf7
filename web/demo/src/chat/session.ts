import { Chat } from "@ai-sdk/react";
import type { Plan } from "chatplan";
import { transport } from "../agent/transport.js";
import { report } from "../notice.js";
import { plans } from "../plans.js";
import { createStore } from "../store.js";
import {
  conversations,
  findConversation,
  type Message,
  type Reason,
  updateConversation,
} from "./conversations.js";
import { shortfallOf, withoutFailedStep } from "./endings.js";
import { TurnLock } from "./turn-lock.js";

const SAVE_EVERY_MS = 250;

const sessions = new Map<string, Session>();

/** Sessions outlive their view, so a turn goes on while the user looks at another chat. */
export function sessionOf(id: string): Session {
  const session = sessions.get(id) ?? new Session(id);
  sessions.set(id, session);
  return session;
}

/** One chat in this tab: its messages, its plan and its turns. A turn resolves to false if it could not start. */
export class Session {
  readonly chat: Chat<Message>;
  readonly plan: Plan;
  /** A turn is running in this tab. */
  readonly running = createStore(false);
  readonly lock: TurnLock;
  /** Why the last answer is unfinished. It is stored with the messages. */
  readonly failure = createStore<string | undefined>(undefined);
  private readonly unsubscribe: () => void;
  /** The stored messages that this tab last read or wrote. */
  private saved = { revision: -1, messages: [] as Message[], failure: this.failure.get() };
  /** Resolves when the last turn has saved its messages and given back the lock. */
  private lastTurn = Promise.resolve(true);
  private stopped = false;
  /** The answer is over, and only its saving is left. */
  private ending = false;

  constructor(readonly id: string) {
    this.plan = plans.get(id);
    this.lock = new TurnLock(id);
    this.chat = new Chat({
      id,
      transport,
      onFinish: (ending) => {
        this.failure.set(
          ending.isError ? this.chat.error?.message : shortfallOf(ending, this.plan.snapshot()),
        );
      },
    });
    this.unsubscribe = conversations.subscribe(() => this.followStorage());
    this.followStorage();
  }

  send(text: string, metadata?: Message["metadata"]): Promise<boolean> {
    return this.turn(() => this.chat.sendMessage({ parts: [{ type: "text", text }], metadata }));
  }

  /**
   * For the panel's `chatplan-continue`. The panel may ask again before it has heard that a turn began, and that
   * waits for the turn's end.
   */
  async proceed(text: string, reason: Reason, about: readonly string[]): Promise<void> {
    while (this.running.get()) {
      const afterAnswer = this.ending || this.stopped;
      await this.lastTurn;
      if (afterAnswer) continue;
      const interrupted = this.stopped || this.failure.get();
      if (interrupted || reason === "continue" || !(await this.plan.brief()).actionable) return;
    }
    await this.send(text, { reason, about });
  }

  /** The transport rewinds the plan, as it does to regenerate. */
  edit({ id }: Message, text: string): Promise<boolean> {
    return this.turn(() => this.chat.sendMessage({ parts: [{ type: "text", text }], messageId: id }));
  }

  regenerate(): Promise<boolean> {
    return this.turn(() => this.chat.regenerate());
  }

  /** Goes on with the last answer from where it failed. Its finished steps stay. */
  retry(): Promise<boolean> {
    return this.turn(() => {
      this.chat.messages = withoutFailedStep(this.chat.messages);
      return this.chat.sendMessage();
    });
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.chat.stop();
  }

  private async turn(request: () => Promise<void>): Promise<boolean> {
    if (this.running.get()) return false;
    this.running.set(true);
    this.stopped = this.ending = false;
    this.lastTurn = this.lastTurn.then(() => this.inOneTab(() => this.run(request)));
    return this.lastTurn;
  }

  private async inOneTab(task: () => Promise<boolean>): Promise<boolean> {
    const started = await this.lock.hold(task);
    if (started === undefined) this.running.set(false);
    return started ?? false;
  }

  private async run(request: () => Promise<void>): Promise<boolean> {
    const saving = setInterval(() => this.save(), SAVE_EVERY_MS);
    try {
      // This also reads what another tab has stored.
      await updateConversation(this.id, { usedAt: Date.now() });
      if (this.stopped) return false;
      this.failure.set(undefined);
      // The user's words have left the draft, so they are saved at once.
      await Promise.all([request(), this.save()]);
      return true;
    } catch (error) {
      report("The turn failed")(error);
      return false;
    } finally {
      clearInterval(saving);
      // Once the page shows that the answer has ended, a reload finds all of it.
      this.ending = true;
      await this.save();
      this.running.set(false);
    }
  }

  private async save(): Promise<void> {
    const [messages, failure] = [this.chat.messages, this.failure.get()];
    if (messages === this.saved.messages && failure === this.saved.failure) return;
    this.saved = { revision: this.saved.revision + 1, messages, failure };
    await updateConversation(this.id, this.saved).catch(report("The messages were not saved"));
  }

  /** Only the tab that holds the lock saves, so a newer revision never meets a running answer. */
  private followStorage(): void {
    // A turn's first act is to store its time, so every tab hears that one has begun.
    void this.lock.look();
    const stored = findConversation(this.id);
    if (!stored) {
      void this.stop();
      this.unsubscribe();
      sessions.delete(this.id);
    } else if (stored.revision > this.saved.revision) {
      this.chat.messages = stored.messages;
      this.failure.set(stored.failure);
      this.saved = { revision: stored.revision, messages: this.chat.messages, failure: stored.failure };
    }
  }
}
