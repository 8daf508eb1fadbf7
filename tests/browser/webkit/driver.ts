// WebKitGTK over WebDriver, on a display of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import { findOnPath } from "../../support/chromium.js";
import type { HandledTab } from "../panel/cases.js";

const KEYS = { "\n": "\uE007", Escape: "\uE00C", ArrowDown: "\uE015" };

/** The driver cannot pick a port itself. */
async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class WebKit {
  #session = "";
  #window?: string;
  #queue: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly url: string,
    readonly group: number,
  ) {}

  static async launch(): Promise<WebKit> {
    const missing = ["xvfb-run", "WebKitWebDriver"].filter((program) => !findOnPath([program]));
    if (missing.length > 0)
      throw new Error(`Not found: ${missing}. On Debian: webkit2gtk-driver, xvfb, xauth, dbus-x11.`);
    const port = await freePort();
    // A process group of its own, so that the display, the driver and the browser end together.
    const { pid } = spawn("xvfb-run", ["-a", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`], {
      detached: true,
      stdio: "ignore",
    });
    const webkit = new WebKit(`http://127.0.0.1:${port}`, pid);
    try {
      await expect(() => webkit.#send("GET", "/status")).toPass({ timeout: 30_000 });
      webkit.#session = `/session/${(await webkit.#send("POST", "/session", { capabilities: {} })).sessionId}`;
    } catch (error) {
      process.kill(-pid);
      throw error;
    }
    return webkit;
  }

  async close(): Promise<void> {
    await this.#send("DELETE", "").finally(() => process.kill(-this.group));
  }

  async #send(method, path, body?) {
    const reply = await fetch(this.url + this.#session + path, {
      method,
      body: body && JSON.stringify(body),
    });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${method} ${path}: ${value.error}: ${value.message}`);
    return value;
  }

  /** The driver takes one command at a time, for the window that it was last switched to. */
  #sendTo(handle, method, path, body?) {
    const sent = this.#queue.then(async () => {
      if (this.#window !== handle) await this.#send("POST", "/window", { handle });
      this.#window = handle;
      return this.#send(method, path, body);
    });
    this.#queue = sent.catch(() => {});
    return sent;
  }

  async open(url: string): Promise<HandledTab> {
    const [first] = await this.#send("GET", "/window/handles");
    const { handle } = await this.#sendTo(first, "POST", "/window/new", { type: "window" });
    const post = (path, body = {}) => this.#sendTo(handle, "POST", path, body);
    const run = (script, ...args) => post("/execute/sync", { script, args });
    // Navigation can return before the page's modules have run.
    const loaded = () =>
      expect.poll(() => run('return document.readyState === "complete" && !window.leaving')).toBe(true);
    const act = (type, actions) => post("/actions", { actions: [{ type, id: type, actions }] });
    const press = (keys) =>
      act(
        "key",
        keys.flatMap((key) => ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key }))),
      );
    await post("/url", { url });
    await loaded();
    return {
      evaluate: (code, argument) => evaluate(run, code, argument),
      reload: () =>
        run("window.leaving = true")
          .then(() => post("/refresh"))
          .then(loaded),
      close: () => this.#sendTo(handle, "DELETE", "/window"),
      mouse: {
        move: (x, y) => act("pointer", [{ type: "pointerMove", x, y }]),
        down: () => act("pointer", [{ type: "pointerDown", button: 0 }]),
        up: () => act("pointer", [{ type: "pointerUp", button: 0 }]),
      },
      keyboard: { type: (text) => press([...text]), press: (key) => press([key]) },
    };
  }
}

let evaluations = 0;

/** It starts the work and then polls, since a command that waited would hold up the other tabs. */
async function evaluate(run, code, argument) {
  const slot = `window.evaluation${evaluations++}`;
  // A method's text is not an expression.
  const source = String(code).replace(/^async (?!function)\w+\(/, "async function (");
  const work = typeof code === "string" ? code : `(${source})(JSON.parse(arguments[0]).argument)`;
  // JSON would turn an undefined in a list into null.
  const settle = `(outcome) => { ${slot} = JSON.stringify(outcome, (_, v) => (v === undefined ? "\\0undefined" : v)); }`;
  await run(
    `(async () => ${work})().then((value) => ({ value }), (error) => ({ error: String(error) })).then(${settle})`,
    JSON.stringify({ argument }),
  );
  let text = null;
  while (text === null) text = await run(`return ${slot} ?? null`);
  const { value, error } = JSON.parse(text, (_, v) => (v === "\0undefined" ? undefined : v));
  if (error) throw new Error(error);
  return value;
}
