// Why a server turns something down, and how that reads over HTTP and on a socket. No message holds plan text.

import { CLOSE_CODES, FAILURES } from "../generated/failures.js";
import { MAX_FRAME } from "../generated/limits.js";
import { ChatplanError } from "../model/error.js";
import type { Refusal } from "../model/types.js";

export const damaged = (why: string) => new ChatplanError("damaged", `The stored plan is damaged: ${why}.`);

export const outdated = () =>
  new ChatplanError("outdated", "A newer version of chatplan stored this plan. Update the server.");

export const forbidden = (message: string) => new ChatplanError("forbidden", message);

export const unreadable = (why: string) =>
  new ChatplanError("invalid_argument", `The frame cannot be read: ${why}.`);

export function tooLarge(limit = MAX_FRAME): ChatplanError {
  const size = limit < 2 ** 20 ? `${limit / 2 ** 10} KiB` : `${limit / 2 ** 20} MiB`;
  return new ChatplanError("limit", `A frame holds at most ${size}.`);
}

/** The error for a frame that the engine has refused. */
export function refusedFrame({ code, message }: Refusal): ChatplanError {
  return new ChatplanError(code === "forbidden" ? code : "invalid_argument", message);
}

/** What a client is told of a failure. */
export function explain(error: ChatplanError): {
  code: string;
  message: string;
  status: number;
  close: number;
} {
  const code = Object.hasOwn(FAILURES, error.code) ? (error.code as keyof typeof FAILURES) : "unavailable";
  const failure = FAILURES[code];
  const message = failure.private ? failure.reason : error.message;
  return { code, message, status: failure.status, close: CLOSE_CODES[code] };
}

/** False for a client's own mistake, which is not worth a line of the log. */
export const isServerFailure = (error: ChatplanError): boolean =>
  error.code === "outdated" || explain(error).status >= 500;

/** What the app's own systems said of a failure. It may name their users and hosts, so it is only for a log. */
export function causeOf({ cause }: ChatplanError): string | undefined {
  if (cause === undefined) return undefined;
  // A refused connection to a name with several addresses has a code and no message.
  const { code, message } = Object(cause) as { code?: string; message?: string };
  return String(message || code || cause);
}

export function logFailure(error: ChatplanError): void {
  const { code, message } = error;
  console.error(JSON.stringify({ from: "chatplan", code, message, cause: causeOf(error) }));
}

/** Gives a driver's failure a code, and a message that a page or a model may read. */
export function storeFailure(cause: unknown): ChatplanError {
  if (cause instanceof ChatplanError) return cause;
  const { code = "", message } = Object(cause) as { code?: string; message?: string };
  const full = code === "53100" || /SQLITE_FULL|database or disk is full/.test(`${code} ${message}`);
  return full
    ? new ChatplanError("quota", "The disk of the plan's database is full.", { cause })
    : new ChatplanError("unavailable", "The plan's database failed.", { cause });
}
