import type { Plan } from "../model/types.js";
import type { PanelStrings } from "./locales/en.js";

export type { PanelStrings };

/** Readable names for tools, by the name that the model calls: `{ run_tests: "Run the tests" }`. */
export type ToolNames = Readonly<Record<string, string>>;

/** The user wants the agent to go on. */
export interface ContinueDetail {
  readonly reason: "continue" | "approved" | "answered" | "added" | "sent_back";
  /** A short message in the user's language that asks for just that. Send it as the user's. */
  readonly text: string;
}

/** The user pressed a link. */
export interface LinkDetail {
  /** The item that has it. */
  readonly id: string;
  readonly title: string;
  /** It may be of any scheme, and may come from a model. */
  readonly url?: string;
}

export interface PanelEvents {
  "chatplan-continue": CustomEvent<ContinueDetail>;
  "chatplan-link": CustomEvent<LinkDetail>;
}

/** `<chatplan-panel>`. Its properties can be set before the element is registered. */
export interface ChatplanPanel extends HTMLElement {
  /** The plan to show. It can be swapped and unset. */
  plan: Plan | null | undefined;
  /** Texts to use in place of those that `lang` picks. */
  strings: Partial<PanelStrings> | undefined;
  /** Readable names for the app's tools. A tool that has none shows its own. */
  toolNames: ToolNames | undefined;
  /** Shows a one-line strip that opens. */
  compact: boolean;
  /** For the place above a chat's composer: a strip that opens while there is work, and bounds its own height. */
  docked: boolean;
  /** Shows no control that changes the plan. */
  readonly: boolean;
  /** Takes no room while the plan has no items. */
  hideEmpty: boolean;
  /** Lets the user reword, reorder, comment on, hold and approve the agent's steps. */
  steer: boolean;
  /** Resolves when the last change has been drawn. */
  readonly updateComplete: Promise<boolean>;
}
