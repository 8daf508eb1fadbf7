import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import { startEngine, toCommand } from "../../../web/src/engine/engine.js";
import type { Outcome } from "../../../web/src/engine/protocol.js";
import { ROOT } from "../../support/site.js";

/** The frame with which a new device opens a sync, as the engine writes it. */
export async function helloFrame(): Promise<string> {
  const binary = await readFile(join(ROOT, "host/internal/binary/plan.wasm"));
  const engine = await startEngine(await WebAssembly.compile(binary));
  const command = toCommand({ kind: "hello" }, "client");
  return (engine.ask({ chat: "new", stamp: "", load: { records: [] }, command }) as Outcome).output ?? "";
}

/** A bare client of the sync socket, which keeps all that it hears. */
export class Socket {
  readonly wire: WebSocket;
  readonly frames: string[] = [];
  /** The close code. */
  readonly closed: Promise<number>;

  private constructor(url: string, token?: string) {
    const subprotocols = ["chatplan.v1", ...(token ? [`bearer.${token}`] : [])];
    // Without compression, a frame takes as much room on the way as a test gave it.
    this.wire = new WebSocket(url.replace(/^http/, "ws"), subprotocols, { perMessageDeflate: false });
    this.wire.on("message", (data) => this.frames.push(String(data)));
    // An error is followed by a close, whose code says more.
    this.closed = new Promise((resolve) => this.wire.on("error", () => {}).on("close", resolve));
  }

  static async open(url: string, token?: string): Promise<Socket> {
    const socket = new Socket(url, token);
    await once(socket.wire, "open");
    return socket;
  }

  ofType(type: string) {
    return this.frames
      .filter((frame) => frame.startsWith(`{"type":"${type}"`))
      .map((frame) => JSON.parse(frame));
  }

  /** Waits until `count` frames of a type have come, and gives them. */
  async hear(type: string, count = 1) {
    await expect
      .poll(() => this.ofType(type).length, { intervals: [10, 20, 50] })
      .toBeGreaterThanOrEqual(count);
    return this.ofType(type);
  }
}
