import type { Summary } from "../model/summary.js";
import type { Activity, Plan, Removed, Role, Snapshot, SyncState } from "../model/types.js";
import type { PanelEvents, ToolNames } from "./api.js";
import type { PanelStrings } from "./locales/en.js";
import { Memory, type Notice, type UndoableNotice } from "./memory.js";

/** The plan as it was drawn. */
export interface Frame {
  snapshot: Snapshot;
  dropped: readonly Removed[];
  summary: Summary;
  activity: Activity;
  loaded: boolean;
  /** What to say while a change is late in reaching the server. */
  overdue?: string;
  steering: boolean;
  readonly: boolean;
}

/** What a session needs of the element that shows it. */
export interface Host extends EventTarget {
  readonly compact: boolean;
  readonly docked: boolean;
  readonly readonly: boolean;
  readonly steer: boolean;
  readonly text: PanelStrings;
  readonly toolNames: ToolNames | undefined;
  readonly root: ShadowRoot;
  readonly updateComplete: Promise<boolean>;
  requestUpdate(): void;
}

const NOTICE_MS = 10_000;
const SPEECH_MS = 5_000;

/** One element showing one plan. What has to outlive it is in `memory`. */
export class Session {
  readonly memory: Memory<Session>;
  /** For screen readers alone. A new object each time, so that the same words are spoken again. */
  speech?: { text: string };
  /** The sync state to show, if there is something to say. */
  connection?: SyncState;
  /** The blocked item that the header last led to. */
  visited?: string;
  /** The row whose menu is open, and the button that opened it. */
  menu?: { id: string; button: HTMLElement };
  /** Whether the list is drawn. */
  open = false;
  /** The plan as a docked panel first had it, from storage and the server. */
  firstShown?: Snapshot;
  /** Whether a docked panel's field was asked for, and is about to get the focus. */
  fieldWanted = false;
  /** Grows when rows must be drawn again though their items did not change. */
  epoch = 0;

  constructor(
    readonly plan: Plan,
    readonly host: Host,
  ) {
    this.memory = memoryOf(plan);
  }

  get text(): PanelStrings {
    return this.host.text;
  }

  /** Whether the header is a strip that folds the list. */
  get folds(): boolean {
    return this.host.compact || this.host.docked;
  }

  /** Whether the plan was cleared since this session began. */
  get stale(): boolean {
    return this.memory !== memoryOf(this.plan);
  }

  /** Whether no control changes the plan, because the app or the server says so. */
  get readonly(): boolean {
    return this.host.readonly || !this.may("user");
  }

  /** Whether the server denies the plan. Nothing of it is drawn then, nor of what was typed for it. */
  get shutOut(): boolean {
    return this.plan.status().roles?.length === 0;
  }

  /** Whether the steering controls are offered. */
  get steering(): boolean {
    return this.host.steer && !this.readonly && this.may("steer");
  }

  /** Without sync, and until the server has said otherwise, a page may do everything. */
  may(role: Role): boolean {
    return this.plan.status().roles?.includes(role) ?? true;
  }

  /** Draws everything but the rows, in each panel that shows the plan. */
  refresh(): void {
    for (const { host } of this.memory.viewers) host.requestUpdate();
  }

  redrawRows(): void {
    for (const viewer of this.memory.viewers) viewer.epoch++;
    this.refresh();
  }

  setOpen(key: string, open: boolean): void {
    this.memory.opened.set(key, open);
    this.redrawRows();
  }

  /** Runs an edit after the earlier ones, so that it sees the plan as they left it. A clear cancels it. */
  enqueue(edit: () => Promise<unknown>): Promise<unknown> {
    const { memory } = this;
    memory.pending++;
    this.refresh();
    return memory.edits
      .run(async () => (this.stale ? undefined : edit()))
      .finally(() => {
        memory.pending--;
        this.refresh();
      });
  }

  /** Gives `false` if a listener cancelled the event. */
  emit<Name extends keyof PanelEvents>(name: Name, detail: PanelEvents[Name]["detail"]): boolean {
    const cancelable = name === "chatplan-link";
    return this.host.dispatchEvent(
      new CustomEvent(name, { detail, cancelable, bubbles: true, composed: true }),
    );
  }

  /** Plain good news goes by itself. What has to be read stays until it is dismissed. */
  notify(notice: UndoableNotice<Session> | undefined): void {
    this.memory.notice = notice;
    this.refresh();
    if (notice && !notice.failure && !notice.detail && !notice.clearing) this.#expire(notice);
  }

  #expire(notice: Notice): void {
    const inUse = ({ host }: Session) => host.root.querySelector(".toast:is(:hover,:focus-within)");
    setTimeout(() => {
      if (this.memory.notice !== notice) return;
      if ([...this.memory.viewers].some(inUse)) this.#expire(notice);
      else this.notify(undefined);
    }, NOTICE_MS);
  }

  say(text: string): void {
    const speech = { text };
    this.speech = speech;
    this.refresh();
    setTimeout(() => {
      if (this.speech !== speech) return;
      this.speech = undefined;
      this.refresh();
    }, SPEECH_MS);
  }
}

const memories = new WeakMap<Plan, Memory<Session>>();

/** The package forgets a plan that nothing refers to, and the typed text would go with it. */
const retained = new Set<Plan>();

/** A plan that was cleared or deleted gets a new one, so that the next user finds nothing of the last. */
function memoryOf(plan: Plan): Memory<Session> {
  const { cleared } = plan.status();
  let memory = memories.get(plan);
  if (!memory || memory.cleared !== cleared) {
    memory = new Memory<Session>(cleared);
    memories.set(plan, memory);
  }
  return memory;
}

/** Call it when a panel stops showing the plan. */
export function retainText(plan: Plan): void {
  retained.add(plan);
  for (const other of retained) if (!memoryOf(other).hasText) retained.delete(other);
}
