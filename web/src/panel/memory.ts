import type { RefusedChange } from "../model/types.js";
import { Queue } from "../timing/queue.js";

/** Typed text that is not in the plan yet. */
export interface Draft {
  title: string;
  note: string;
  /** The title was pasted, so the engine reads it as a line of a list. */
  pasted?: boolean;
}

/** `edit` is for the user's own items. The others steer. */
export type EditorKind = "edit" | "reword" | "comment" | "answer" | "insert" | "sendBack";

/** An open editor. Only what differs from `was` is saved, so another device's edit of the rest stands. */
export interface Editing extends Draft {
  readonly kind: EditorKind;
  /** The item or group that it belongs to. */
  readonly id: string;
  /** That one's title when it was opened, which names it also once it has left the plan. */
  readonly subject: string;
  /** The task that it was opened in, where a new step goes if the one before it is removed. */
  group?: string;
  /** The step that it added last, which the next one follows. */
  lastAdded?: string;
  readonly was: Draft;
}

export interface Notice {
  text: string;
  /** The title or file that it is about. */
  subject?: string;
  /** The engine's own words, which are English. */
  detail?: string;
  failure?: boolean;
  /** It offers to clear the finished tasks, or asks whether the user is sure of that. */
  clearing?: "offer" | "question";
}

export interface UndoableNotice<Panel> extends Notice {
  /** It is given the panel in which Undo was pressed, which may not be the one that offered it. */
  undo?: (panel: Panel) => unknown;
}

/** How far a list was scrolled. Pixels alone would not do, since rows out of view have a guessed height. */
export interface ScrollPlace {
  row?: string;
  offset?: number;
  /** What the header was about when the list was last seen. */
  subject?: string;
}

/**
 * What the user has begun on one plan and that is not in the plan. It belongs to the plan and not to an
 * element, so it is there in a second panel, and in one that replaces the first.
 */
export class Memory<Panel> {
  /** The panels that show the plan now. */
  readonly viewers = new Set<Panel>();
  /** What the user opened or folded, by a group's or an item's id, or a section's name. */
  readonly opened = new Map<string, boolean>();
  readonly editors = new Map<string, Editing>();
  readonly places = { full: {} as ScrollPlace, compact: {} as ScrollPlace };
  /** The refused changes on which Put back was pressed, so that a second press adds nothing. */
  readonly puttingBack = new WeakSet<RefusedChange>();
  /** The new id of each item that was made again, by its old one. Other lost words may name that. */
  readonly remade = new Map<string, string>();
  draft: Draft = { title: "", note: "" };
  /** New items that could not be saved, and have no field to go back to. */
  unsaved: Draft[] = [];
  notice?: UndoableNotice<Panel>;
  /** The plan's lasting error, once the user has closed its message. */
  dismissed?: Error;
  /** How many edits wait for the engine or for storage. */
  pending = 0;
  readonly edits = new Queue();

  constructor(readonly cleared: number | undefined) {}

  get hasText(): boolean {
    const { draft, editors, unsaved, pending } = this;
    return Boolean(draft.title || draft.note) || editors.size + unsaved.length + pending > 0;
  }
}
