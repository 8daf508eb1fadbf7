import type { Report, Word } from "../model/activity.js";
import { asChatplanError, type ChatplanError } from "../model/error.js";
import { Timer } from "../timing/timer.js";
import type { Patience, Wait } from "./patience.js";
import { Reports } from "./reports.js";
import { BROKEN, type Closing, typeOf, type Wire } from "./wire.js";

/** What the server says when it is asked with a fresh token. */
export type Finding = "admitted" | "denied" | "deleted";

/** What sync needs of a plan. The engine writes and reads the frames; see docs/protocol.md. */
export interface Peer {
  /** Fetches a fresh token, and gives the function that opens a wire with it. */
  prepare(): Promise<() => Wire>;
  /** Runs after everything asked before it, and gives the engine's output once that is saved. */
  run(kind: "hello" | "push" | "receive", frame?: string): Promise<string | undefined>;
  /** Asks the server why it turned a conversation away or broke it. `denied` says that it has been told as much. */
  inquire(denied: boolean): Promise<Finding | undefined>;
  /** The server has answered, so it lets this account in. */
  admitted(): void;
  unsent(): number;
  hearActivity(word: Word): void;
  /** On a polled wire: how many milliseconds after an answer to ask again, as things stand. */
  pause(): number;
}

/**
 * How a conversation ended: by the server's close code, a failure on this side, or the plan's deletion. `stalled`
 * says that it gave way to a new one, for the sake of a change that it held up.
 */
export type Ending = Closing | ChatplanError | "deleted" | "stalled";

export interface Events {
  opened(): void;
  /** A `state` or an `ack` was saved. */
  answered(): void;
  ended(ending: Ending): void;
}

const ANSWERS: unknown[] = ["state", "part", "ack"];
const QUIET_MS = 25_000;
/** A wait that began with nothing to send holds up a new change only until it has lasted this long. */
const STALLED_MS = 2000;

/** One wire, from its token to its end. At most one `hello` or `push` is unanswered. */
export class Conversation {
  readonly #peer: Peer;
  readonly #events: Events;
  readonly #patience: Patience;
  readonly #watchdog = new Timer();
  readonly #stall = new Timer();
  readonly #reports = new Reports();
  #wire?: Wire;
  #over = false;
  #mustGreet = true;
  /** `busy` while the engine makes a frame, `asking` until the server's answer arrives. */
  #phase: "opening" | "free" | "busy" | "asking" = "opening";
  #answeredAt = 0;
  /** While the wire is opening or an answer is awaited. `idle` says that nothing was unsent when that began. */
  #waiting?: { wait: Wait; since: number; idle: boolean };

  constructor(peer: Peer, events: Events, patience: Patience) {
    this.#peer = peer;
    this.#events = events;
    this.#patience = patience;
    this.#beginWait("hello", peer.unsent());
    this.#guard(this.#open());
  }

  /** Sends what is due, unless an answer is awaited. */
  pump(): void {
    if (this.#over) return;
    if (this.#phase !== "free") this.#watchForStall();
    else if (this.#mustGreet || this.#peer.unsent() > 0) this.#guard(this.#ask());
    else if (this.#wire?.polled) this.#expectQuiet();
  }

  /** False if the wire is not open. */
  report(report: Report): boolean {
    if (this.#over || this.#phase === "opening") return false;
    const frame = this.#reports.write(report);
    if (frame) this.#wire?.send(frame);
    return true;
  }

  /** Finds out whether a quiet server is still there, and on a polled wire what it has. */
  ping(): void {
    if (this.#over || this.#phase === "opening") return;
    if (this.#wire?.polled) {
      // An answer that is on its way may be older than the news.
      this.#mustGreet = true;
      this.pump();
    } else if (this.#phase !== "asking") {
      this.#wire?.send("ping");
      this.#expectWord();
    }
  }

  /** Nothing is heard of it afterwards. */
  close(): void {
    this.#over = true;
    this.#watchdog.clear();
    this.#endWait();
    this.#wire?.close();
  }

  async #open(): Promise<void> {
    const open = await this.#peer.prepare();
    if (this.#over) return;
    const wire = open();
    this.#wire = wire;
    wire.onopen = () => {
      if (this.#over) return;
      this.#phase = "free";
      this.#endWait();
      this.#expectQuiet();
      this.#events.opened();
      this.pump();
    };
    wire.onmessage = ({ data }) => this.#guard(this.#hear(String(data)));
    // The package ws throws an error that nobody listens for, and Node's own socket may never close after one.
    wire.onerror = () => this.#end(BROKEN);
    wire.onclose = ({ code, reason }) => this.#end({ code, reason });
  }

  async #ask(): Promise<void> {
    const kind = this.#mustGreet ? "hello" : "push";
    const unsent = this.#peer.unsent();
    this.#mustGreet = false;
    this.#phase = "busy";
    if (this.#wire?.polled) this.#watchdog.clear();
    const frame = await this.#peer.run(kind);
    if (this.#over) return;
    if (frame) {
      this.#phase = "asking";
      this.#wire?.send(frame);
      this.#beginWait(kind, unsent);
      return;
    }
    // With no frame, another tab has sent it all. Asking again is of use only if something has moved.
    this.#phase = "free";
    this.#expectQuiet();
    if (this.#mustGreet || this.#peer.unsent() !== unsent) this.pump();
  }

  async #hear(frame: string): Promise<void> {
    if (this.#over) return;
    const type = typeOf(frame);
    const waiting = this.#waiting;
    const isAnswer = waiting && this.#phase === "asking" && ANSWERS.includes(type);
    if (isAnswer) {
      this.#phase = "busy";
      this.#answeredAt = performance.now();
      this.#patience.answered(waiting.wait, this.#answeredAt - waiting.since);
      this.#endWait();
      this.#hearActivity(this.#reports.greeted());
    }
    this.#phase === "asking" ? this.#expectWord() : this.#expectQuiet();
    if (frame === "pong") return;
    if (type === "activity") return this.#hearActivity(this.#reports.read(frame));

    const output = await this.#peer.run("receive", frame);
    if (this.#over) return;
    if (type === "deleted" || output === "deleted") return this.#end("deleted");
    if (output === "hello") this.#mustGreet = true;
    if (isAnswer) {
      this.#phase = "free";
      // What a push needed says nothing of the next one, once all has arrived.
      if (this.#peer.unsent() === 0) this.#patience.answered("push", 0);
      // Nothing of a part shows yet, so the page is not live.
      if (type !== "part") this.#events.answered();
    }
    this.pump();
  }

  #hearActivity(word: Word | undefined): void {
    if (word) this.#peer.hearActivity(word);
  }

  #beginWait(wait: Wait, unsent: number): void {
    this.#waiting = { wait, since: performance.now(), idle: unsent === 0 };
    this.#expectWord();
    this.#watchForStall();
  }

  #endWait(): void {
    this.#waiting = undefined;
    this.#stall.clear();
  }

  /** The next conversation begins with the change unsent, so a server that is only slow gets its full time there. */
  #watchForStall(): void {
    if (!this.#waiting?.idle || this.#peer.unsent() === 0) return;
    const left = Math.max(this.#waiting.since + STALLED_MS - performance.now(), 0);
    this.#stall.set(left, () => this.#end("stalled"));
  }

  #expectWord(): void {
    const wait = this.#waiting?.wait ?? "hello";
    this.#watchdog.set(this.#patience.allowedFor(wait), () => {
      this.#patience.ranOut(wait);
      this.#end(BROKEN);
    });
  }

  #expectQuiet(): void {
    this.#watchdog.clear();
    const left = this.#wire?.polled ? this.#untilPoll() : QUIET_MS;
    if (!this.#over && Number.isFinite(left)) this.#watchdog.set(left, () => this.ping());
  }

  /** While the engine is busy there is no poll to plan: `pump` follows, and plans it. */
  #untilPoll(): number {
    if (this.#phase !== "free") return Number.POSITIVE_INFINITY;
    return Math.max(this.#answeredAt + this.#peer.pause() - performance.now(), 0);
  }

  #guard(work: Promise<void>): void {
    work.catch((cause) => this.#end(asChatplanError(cause, "unavailable", "Sync failed")));
  }

  #end(ending: Ending): void {
    if (this.#over) return;
    this.close();
    this.#events.ended(ending);
  }
}
