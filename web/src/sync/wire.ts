/** What carries frames: as much of a WebSocket as a conversation needs. */
export interface Wire {
  /** The server cannot speak first, so changes are learnt of only by asking. */
  readonly polled?: boolean;
  onopen: (() => void) | null;
  onmessage: ((event: { data: unknown }) => void) | null;
  onerror: (() => void) | null;
  onclose: ((closing: Closing) => void) | null;
  send(frame: string): void;
  close(): void;
}

/** A close code of docs/protocol.md, and the server's own words. */
export interface Closing {
  readonly code: number;
  readonly reason?: string;
}

/** A connection that broke. */
export const BROKEN: Closing = { code: 1006 };
/** Over HTTP: an answer that is neither frames nor a failure with a close code of its own. */
export const BAD_ANSWER = 1014;

export const typeOf = (frame: string): string | undefined => /^\{"type":"(\w+)"/.exec(frame)?.[1];
