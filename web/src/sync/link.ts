import { CLOSE_CODES } from "../generated/failures.js";
import type { Report } from "../model/activity.js";
import { ChatplanError } from "../model/error.js";
import type { SyncState } from "../model/types.js";
import { Timer } from "../timing/timer.js";
import { errorOf } from "./closings.js";
import { Conversation, type Ending, type Peer } from "./conversation.js";
import { Patience } from "./patience.js";
import { BAD_ANSWER } from "./wire.js";

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 30_000;

/** Keeps one plan in conversation with the server for as long as that is wanted. */
export class Link {
  state: SyncState = "off";
  /** Why it is not live, when that is more than the network. */
  error?: ChatplanError;
  /** The server said that the plan was deleted. The plan resets this when it starts again. */
  deleted = false;

  readonly #peer: Peer;
  readonly #onChange: () => void;
  readonly #retry = new Timer();
  readonly #patience = new Patience();
  #conversation?: Conversation;
  /** Set while the server is asked why the last conversation ended. */
  #inquiry?: Promise<unknown>;
  #failures = 0;
  #renewedToken = false;
  /** Each agent's last report, if no wire was open for it. */
  readonly #unannounced = new Map<string | undefined, Report>();

  constructor(peer: Peer, onChange: () => void) {
    this.#peer = peer;
    this.#onChange = onChange;
  }

  /** Connects unless it has already, and sends what is unsent. */
  start(): void {
    if (this.state !== "off") {
      this.#conversation?.pump();
      return;
    }
    this.state = "connecting";
    this.#connect();
    this.#onChange();
  }

  stop(): void {
    if (this.state === "off") return;
    this.#conversation?.close();
    this.#conversation = undefined;
    this.#inquiry = undefined;
    this.#unannounced.clear();
    this.#retry.clear();
    this.#failures = 0;
    this.#renewedToken = false;
    this.#report("off");
  }

  /** The network is back, or the page woke up. */
  nudge(): void {
    if (this.#retry.pending || this.#inquiry) this.#connect();
    else this.#conversation?.ping();
  }

  /** The server has news. If it is asked too early, the retries are quick again. */
  hurry(): void {
    this.#failures = 0;
    this.nudge();
  }

  /** The network is gone. Retries go on, since a server on this machine may still answer. */
  drop(): void {
    if (!this.#conversation) return;
    this.#conversation.close();
    this.#conversation = undefined;
    this.#failed(undefined);
  }

  announce(report: Report): void {
    if (this.#conversation?.report(report)) this.#unannounced.delete(report.agent);
    else this.#unannounced.set(report.agent, report);
  }

  #connect(): void {
    this.#retry.clear();
    this.#inquiry = undefined;
    const events = {
      opened: () => {
        for (const report of this.#unannounced.values()) this.announce(report);
      },
      answered: () => this.#answered(),
      ended: (ending: Ending) => this.#ended(ending),
    };
    this.#conversation = new Conversation(this.#peer, events, this.#patience);
  }

  #answered(): void {
    // A server that greets and then closes on every push must not be retried at full speed.
    if (this.#peer.unsent() === 0 || this.state === "live") {
      this.#failures = 0;
      this.#renewedToken = false;
    }
    this.#peer.admitted();
    this.#report("live");
  }

  #ended(ending: Ending): void {
    this.#conversation = undefined;
    if (ending === "deleted") this.#wasDeleted();
    else if (ending === "stalled") this.#reconnect();
    else if (ending.code === CLOSE_CODES.expired && !this.#renewedToken) this.#renewToken();
    else {
      const error = ending instanceof ChatplanError ? ending : errorOf(ending);
      const unexplained = !(ending instanceof ChatplanError) && (!error || ending.code === BAD_ANSWER);
      if (unexplained || error?.code === "denied") this.#inquire(error);
      else this.#failed(error);
    }
  }

  /**
   * A browser hides why a socket was refused, a login page looks like a broken server, and an app denies a chat
   * that it has deleted, or a token that has expired, like any other. So the server is asked.
   */
  async #inquire(error: ChatplanError | undefined): Promise<void> {
    const denied = error?.code === "denied";
    const inquiry = this.#peer.inquire(denied);
    this.#inquiry = inquiry;
    if (this.state === "live") this.#report("connecting");
    const finding = await inquiry;
    if (this.#inquiry !== inquiry) return;
    this.#inquiry = undefined;
    if (!finding) this.#patience.unreachable();
    if (finding === "deleted") this.#wasDeleted();
    else if (finding === "admitted" && denied && !this.#renewedToken) this.#renewToken();
    else this.#failed(finding === "denied" && !denied ? errorOf({ code: CLOSE_CODES.unauthorized }) : error);
  }

  #renewToken(): void {
    this.#renewedToken = true;
    this.#reconnect();
  }

  #reconnect(): void {
    this.#connect();
    this.#report("connecting");
  }

  /** It returns as a new replica, to follow whatever the chat holds next. */
  #wasDeleted(): void {
    this.deleted = true;
    this.#backOff();
    this.#report("connecting");
  }

  #failed(error: ChatplanError | undefined): void {
    const state = error?.code === "denied" ? "denied" : error?.code === "outdated" ? "outdated" : "offline";
    // Also after `outdated`, since it may be the server that is yet to be updated.
    this.#backOff();
    this.#report(state, error);
  }

  /** The jitter keeps clients that lost one server from all returning at the same moment. */
  #backOff(): void {
    const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
    this.#retry.set((longest * (1 + Math.random())) / 2, () => this.#connect());
  }

  #report(state: SyncState, error?: ChatplanError): void {
    this.state = state;
    this.error = error;
    this.#onChange();
  }
}
