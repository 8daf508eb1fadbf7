import { CLOSE_CODES } from "../generated/failures.js";
import { Queue } from "../timing/queue.js";
import { BAD_ANSWER, BROKEN, type Closing, typeOf, type Wire } from "./wire.js";

/** No watchdog waits for the answer to a report, so it has a limit of its own. */
const REPORT_MS = 15_000;

/** The app's own middleware or a proxy may give these, with any body. */
const BY_STATUS: Record<number, number> = {
  401: CLOSE_CODES.unauthorized,
  403: CLOSE_CODES.forbidden,
  413: CLOSE_CODES.limit,
};

/** Carries each frame as a POST, one at a time. The first failure closes it, as it would a socket. */
export class HttpWire implements Wire {
  readonly polled = true;
  onopen: Wire["onopen"] = null;
  onmessage: Wire["onmessage"] = null;
  onerror: Wire["onerror"] = null;
  onclose: Wire["onclose"] = null;

  readonly #post: (init: RequestInit) => Promise<Response>;
  readonly #closed = new AbortController();
  readonly #requests = new Queue();
  #failed = false;

  constructor(post: (init: RequestInit) => Promise<Response>) {
    this.#post = post;
    queueMicrotask(() => this.onopen?.());
  }

  send(frame: string): void {
    void this.#requests.run(async () => {
      const closing = this.#failed ? undefined : await this.#exchange(frame).catch(() => BROKEN);
      if (!closing || this.#closed.signal.aborted) return;
      this.#failed = true;
      this.onclose?.(closing);
    });
  }

  close(): void {
    this.#closed.abort();
  }

  async #exchange(body: string): Promise<Closing | undefined> {
    // An agent's last word is often the page's last too, so a report outlives the wire and the page.
    const keepalive = typeOf(body) === "activity";
    const signal = keepalive ? AbortSignal.timeout(REPORT_MS) : this.#closed.signal;
    const response = await this.#post({ body, keepalive, signal });
    const text = await response.text();
    if (!response.ok || typeOf(text) !== "activity") return closingOf(response.status, text);
    for (const data of text.split("\n")) if (data) this.onmessage?.({ data });
    return undefined;
  }
}

/** The close code that an answer stands for. */
function closingOf(status: number, body: string): Closing {
  const { code, message = "Is `sync.url` that of a chatplan server?" } = failureIn(body);
  const named = Object.entries(CLOSE_CODES).find(([name]) => name === code)?.[1];
  // That close code says only that the server failed.
  const specific = named === CLOSE_CODES.unavailable ? undefined : named;
  return { code: specific ?? BY_STATUS[status] ?? BAD_ANSWER, reason: `${status}: ${message}` };
}

function failureIn(body: string): { code?: unknown; message?: unknown } {
  try {
    return JSON.parse(body).error ?? {};
  } catch {
    return {};
  }
}
