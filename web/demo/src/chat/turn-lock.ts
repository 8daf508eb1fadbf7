import { createStore } from "../store.js";

/** A tab that closes says nothing, so the others look again this often. */
const LOOK_EVERY_MS = 500;

/** Lets one tab at a time run a chat's agent. A plain HTTP origin has no locks, and there every tab may. */
export class TurnLock {
  /** Another tab is running the agent. */
  readonly elsewhere = createStore(false);
  private readonly name: string;
  private wanted = false;
  private nextLook: ReturnType<typeof setTimeout> | undefined;

  constructor(chatId: string) {
    this.name = `chatplan-demo.turn.${chatId}`;
  }

  /** Gives what `task` does, or nothing if another tab has the lock. */
  async hold<T>(task: () => Promise<T>): Promise<T | undefined> {
    if (!navigator.locks) return task();
    this.wanted = true;
    try {
      return await navigator.locks.request(this.name, { ifAvailable: true }, (free) =>
        free ? task() : undefined,
      );
    } finally {
      this.wanted = false;
      void this.look();
    }
  }

  /** Brings `elsewhere` up to date, and keeps it so until the other tab is done. */
  async look(): Promise<void> {
    if (!navigator.locks || this.wanted) return;
    const { held = [] } = await navigator.locks.query();
    const elsewhere = !this.wanted && held.some(({ name }) => name === this.name);
    this.elsewhere.set(elsewhere);
    clearTimeout(this.nextLook);
    if (elsewhere) this.nextLook = setTimeout(() => this.look(), LOOK_EVERY_MS);
  }
}
