/**
 * | Code | Cause |
 * |---|---|
 * | `quota` | The browser has no room left |
 * | `unavailable` | IndexedDB or the server cannot be used |
 * | `timeout` | Storage or the server did not answer in time |
 * | `engine` | plan.wasm could not be loaded, or failed |
 * | `closed` | `plans.close()` was called |
 * | `denied` | The server gives this caller no access to the plan |
 * | `outdated` | The data has a newer format than this version knows |
 * | `damaged` | The stored plan cannot be read. It is left as it is |
 * | `damaged_on_server` | The server cannot read its copy. This device keeps its own, and its changes |
 *
 * The list may grow.
 */
export type ErrorCode =
  | "quota"
  | "unavailable"
  | "timeout"
  | "engine"
  | "closed"
  | "denied"
  | "outdated"
  | "damaged"
  | "damaged_on_server"
  | (string & {});

const BRAND = Symbol.for("chatplan.error");

/** The only thing that a promise of this package rejects with. A refusal is a `Result`, not an error. */
export class ChatplanError extends Error {
  override readonly name = "ChatplanError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** Each entry of the package holds its own copy of this class, and `instanceof` accepts them all. */
  static override [Symbol.hasInstance](value: unknown): value is ChatplanError {
    return typeof value === "object" && value !== null && BRAND in value;
  }
}

/** Gives a failure a code and says what was being done, unless it has a code already. */
export function asChatplanError(cause: unknown, code: ErrorCode, doing: string): ChatplanError {
  if (cause instanceof ChatplanError) return cause;
  return new ChatplanError(code, `${doing}: ${(cause as Error | null)?.message || cause}`, { cause });
}
