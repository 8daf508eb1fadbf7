import { keyed } from "lit/directives/keyed.js";
import { render } from "lit/html.js";
import { summarize } from "../model/summary.js";
import type { Plan } from "../model/types.js";
import { announce } from "./announcements.js";
import type { ChatplanPanel, PanelStrings, ToolNames } from "./api.js";
import { Clock } from "./clock.js";
import { followConnection, overdueWords } from "./connection.js";
import { Follower, opensByItself } from "./dock.js";
import { DrawnElement } from "./drawn-element.js";
import { closeUnusedEditors, showEditor } from "./editors.js";
import { holdFocus, keepRowsInUse } from "./focus.js";
import { stringsFor, watchLanguage } from "./language.js";
import { en } from "./locales/en.js";
import { closeMenu } from "./menu.js";
import { ignoreStrayPresses } from "./presses.js";
import { holdScroll, restorePlace } from "./scroll.js";
import { type Frame, type Host, retainText, Session } from "./session.js";
import { styleSheet } from "./style-sheet.js";
import { hasNothingToShow, panel, unattached } from "./views/panel.js";

/** A screen reader misses a live region that arrives with its text, so a panel that was hidden waits this long. */
const LIVE_REGION_MS = 200;

/**
 * A chat's plan, live: the agent's tasks and steps, then the user's own items.
 *
 * @tag chatplan-panel
 * @attr {boolean} compact - Shows a one-line strip that opens.
 * @attr {boolean} docked - For the place above a chat's composer: a strip that opens while there is work.
 * @attr {boolean} readonly - Shows no control that changes the plan.
 * @attr {boolean} hide-empty - Takes no room while the plan has no items.
 * @attr {boolean} steer - Lets the user reword, reorder, comment on, hold and approve the agent's steps.
 * @attr {string} lang - English, or Spanish for `es`. It may be set on any ancestor.
 *
 * @fires {CustomEvent} chatplan-continue - With `steer`: the user wants the agent to go on. Its detail is `{reason, text}`.
 * @fires {CustomEvent} chatplan-link - A link was pressed. Cancellable. Its detail is `{id, title, url}`.
 *
 * @slot actions - The app's own buttons, beside copy and download.
 * @slot empty - What an empty plan shows, in place of the picture and its text.
 *
 * @csspart panel - The box around everything.
 * @csspart header - The heading, progress and current step, or the compact strip.
 * @csspart tools - The copy and download buttons.
 * @csspart progress - The overall progress bar.
 * @csspart list - The area that scrolls.
 * @csspart group - A task with its steps.
 * @csspart group-title - A task's heading.
 * @csspart lane - The user's own items, with their heading.
 * @csspart item - A row. It also has one of the parts `pending`, `current`, `blocked` and `done`.
 * @csspart pending - A row that is still to do.
 * @csspart current - The row in progress.
 * @csspart blocked - A blocked row.
 * @csspart done - A row that is done.
 * @csspart checked - A done row that passed the app's check.
 * @csspart failed - A done row whose last tool call failed.
 * @csspart skipped - A done row that the agent skipped.
 * @csspart work - The line that tells of an item's tool calls, and the list that it opens.
 * @csspart title - An item's title.
 * @csspart note - An item's note.
 * @csspart agent - The name of the agent that works on an item.
 * @csspart link - One of an item's links, or a web address in a note.
 * @csspart hold - What marks a held item or task.
 * @csspart go - The Continue and Approve buttons.
 * @csspart menu - A row's menu.
 * @csspart removed - The list of removed items.
 * @csspart dropped - The list of steps that the agent dropped.
 * @csspart empty - What an empty plan shows.
 * @csspart denied - What a plan shows while the server denies it.
 * @csspart import - The import button.
 * @csspart notice - A message, such as a failed save or the offer to undo.
 * @csspart composer - The box in which the user adds a task.
 * @csspart add - The button that shows that box in a docked panel.
 * @csspart sync - The line that says offline, unsent or view only.
 * @csspart overdue - The warning that a change has not reached the server.
 *
 * @cssprop --chatplan-background - The panel's background.
 * @cssprop --chatplan-text - Titles.
 * @cssprop --chatplan-muted - Notes, counts and finished work.
 * @cssprop --chatplan-border - Lines.
 * @cssprop --chatplan-accent - The step in progress, the progress bar and focus rings.
 * @cssprop --chatplan-success - Finished work.
 * @cssprop --chatplan-warning - Blocked steps, and waiting for the user.
 * @cssprop --chatplan-danger - Failures.
 * @cssprop [--chatplan-radius=12px] - The panel's corners. Those inside follow.
 * @cssprop [--chatplan-font-size=0.875rem] - The size of titles. Everything else follows.
 */
export class PanelElement extends DrawnElement implements ChatplanPanel, Host {
  static observedAttributes = ["compact", "docked", "readonly", "hide-empty", "steer"];

  /** @ignore */
  text = en;

  readonly #states = this.attachInternals().states;
  // A phone's keyboard takes its room after the editor has opened.
  readonly #resizes = new ResizeObserver(() => {
    showEditor(this.root);
    this.#reviewDock();
  });
  readonly #follower = new Follower();
  readonly #clock = new Clock();
  #plan: Plan | null | undefined;
  #strings: Partial<PanelStrings> | undefined;
  #toolNames: ToolNames | undefined;
  #session?: Session;
  #frame?: Frame;
  #unsubscribe?: () => void;
  #unwatchLanguage?: () => void;

  constructor() {
    super();
    this.root.adoptedStyleSheets = [styleSheet()];
    ignoreStrayPresses(this.root);
    // The first change would otherwise wait for the engine. A panel that is only looked at never loads it.
    const warm = () => this.readonly || this.plan?.warm();
    this.addEventListener("pointerenter", warm);
    this.addEventListener("focusin", warm);
    this.addEventListener("pointerleave", () => this.#reviewDock());
    this.root.addEventListener("focusout", () => this.#reviewDock());
    this.adoptProperties([
      "plan",
      "strings",
      "toolNames",
      "compact",
      "docked",
      "readonly",
      "hideEmpty",
      "steer",
    ]);
  }

  /** The plan to show. It can be swapped and unset. */
  get plan(): Plan | null | undefined {
    return this.#plan;
  }
  set plan(plan) {
    this.#plan = plan;
    this.requestUpdate();
  }

  /** Texts to use in place of those that `lang` picks. */
  get strings(): Partial<PanelStrings> | undefined {
    return this.#strings;
  }
  set strings(strings) {
    if (strings === this.#strings) return;
    this.#strings = strings;
    this.#reconfigure();
  }

  /** Readable names for the app's tools. A tool that has none shows its own. */
  get toolNames(): ToolNames | undefined {
    return this.#toolNames;
  }
  set toolNames(names) {
    if (names === this.#toolNames) return;
    this.#toolNames = names;
    this.#reconfigure();
  }

  /** Shows a one-line strip that opens. */
  get compact(): boolean {
    return this.hasAttribute("compact");
  }
  set compact(on: boolean) {
    this.toggleAttribute("compact", Boolean(on));
  }

  /** For the place above a chat's composer: a strip that opens while there is work, and bounds its own height. */
  get docked(): boolean {
    return this.hasAttribute("docked");
  }
  set docked(on: boolean) {
    this.toggleAttribute("docked", Boolean(on));
  }

  /** Shows no control that changes the plan. */
  get readonly(): boolean {
    return this.hasAttribute("readonly");
  }
  set readonly(on: boolean) {
    this.toggleAttribute("readonly", Boolean(on));
  }

  /** Takes no room while the plan has no items. */
  get hideEmpty(): boolean {
    return this.hasAttribute("hide-empty");
  }
  set hideEmpty(on: boolean) {
    this.toggleAttribute("hide-empty", Boolean(on));
  }

  /** Lets the user reword, reorder, comment on, hold and approve the agent's steps. */
  get steer(): boolean {
    return this.hasAttribute("steer");
  }
  set steer(on: boolean) {
    this.toggleAttribute("steer", Boolean(on));
  }

  attributeChangedCallback(): void {
    this.#reconfigure();
  }

  connectedCallback(): void {
    this.#unwatchLanguage = watchLanguage(this, () => this.#reconfigure());
    this.#resizes.observe(this);
    this.#reconfigure();
  }

  disconnectedCallback(): void {
    this.#unwatchLanguage?.();
    this.#resizes.disconnect();
    this.#endSession();
  }

  /** A setting or the language changed, which any row may show. */
  #reconfigure(): void {
    this.text = stringsFor(this, this.strings);
    if (this.#session) this.#session.epoch++;
    this.requestUpdate();
  }

  /** A docked panel may have waited for the user to leave. It draws in a later task, once the focus has arrived. */
  #reviewDock(): void {
    if (this.docked) setTimeout(() => this.requestUpdate());
  }

  #beginSession(plan: Plan): void {
    const session = new Session(plan, this);
    this.#session = session;
    session.memory.viewers.add(session);
    // A plan follows other tabs and the server only while it has a subscriber.
    this.#unsubscribe = plan.subscribe(() => this.requestUpdate());
  }

  #endSession(): void {
    const session = this.#session;
    if (!session) return;
    this.#unsubscribe?.();
    this.#clock.stop();
    closeMenu(session);
    session.memory.viewers.delete(session);
    retainText(session.plan);
    this.#session = undefined;
    this.#frame = undefined;
  }

  /** Reads the plan, and brings the session in step with it. */
  #read(session: Session): Frame {
    const snapshot = session.plan.snapshot();
    const status = session.plan.status();
    const dropped = session.plan.dropped();
    const { activity, loaded } = status;
    const now = {
      snapshot,
      dropped,
      summary: summarize(snapshot, status, dropped),
      activity,
      loaded,
      overdue: overdueWords(status, this.text),
      steering: session.steering,
      readonly: session.readonly,
    };
    const was = this.#frame;
    const news = was && announce(was, now, this.text);
    const appears = this.docked && this.#states.has("empty");
    if (news && appears) setTimeout(() => session.say(news), LIVE_REGION_MS);
    else if (news) session.say(news);
    if (was?.steering !== now.steering || was.readonly !== now.readonly) session.epoch++;
    // A task counts the steps that it lost, though its own object may be the same.
    if (was?.dropped !== dropped) session.epoch++;
    if (session.shutOut) {
      session.speech = undefined;
      closeMenu(session);
    } else closeUnusedEditors(session);
    if (was?.snapshot !== snapshot) keepRowsInUse(session);
    followConnection(session, status);
    const chosen = session.memory.opened.get(":panel");
    session.open = !session.folds || (chosen ?? (this.docked && opensByItself(session, now)));
    return now;
  }

  protected draw(): void {
    if (this.docked) this.#follower.noteScroll();
    const restoreFocus = holdFocus(this.root, this.#frame?.snapshot);
    const restoreScroll = holdScroll(this.root);
    if (this.#session?.plan !== this.plan || this.#session?.stale) this.#endSession();
    if (this.plan && !this.#session) this.#beginSession(this.plan);

    const session = this.#session;
    const now = session && this.#read(session);
    this.#frame = now;
    if (!session || !now || hasNothingToShow(session, now)) this.#states.add("empty");
    else this.#states.delete("empty");
    render(session && now ? keyed(session, panel(session, now)) : unattached(this), this.root);
    if (session && now) this.#clock.run(session, now);
    restoreScroll();
    if (session) restorePlace(session, now?.summary.subject?.id);
    restoreFocus();
    if (session && now && this.docked) this.#follower.follow(session, now);
  }
}
