import { readFile } from "node:fs/promises";
import { expect, test } from "@playwright/test";
import { toCommand } from "../engine/engine.js";
import type { Intent, Outcome } from "../engine/protocol.js";
import type { Head } from "../generated/records.js";
import { cappedEngine } from "./capped.js";

const WASM = new URL("../../../host/internal/binary/plan.wasm", import.meta.url);
const request = (chat: string, intent: Intent) => ({ chat, stamp: "", command: toCommand(intent, "server") });

test("a request that needs more than the cap fails alone, and says why", async () => {
  const engine = cappedEngine(await WebAssembly.compile(await readFile(WASM)), { limit: 16 << 20 });
  const { put = [] } = engine.ask(request("small", { kind: "add", args: '{"title":"Mine"}' })) as Outcome;

  const file = `- [ ] Step\n  ${"n".repeat(400)}\n`.repeat(10_000);
  expect(() => engine.ask(request("large", { kind: "import", args: file }))).toThrow(
    "The request needs more than the engine's 16 MiB of memory.",
  );

  const read = { ...request("small", { kind: "snapshot" }), stamp: (put[0] as Head).stamp };
  expect(engine.ask(read)).toEqual({ stale: true });
  expect((engine.ask({ ...read, load: { records: put } }) as Outcome).output).toContain("Mine");
});

test("a long text of control characters takes no more memory than any other", async () => {
  const engine = cappedEngine(await WebAssembly.compile(await readFile(WASM)), { limit: 48 << 20 });
  const outcome = engine.ask(
    request("chat", { kind: "serve", args: "\x01".repeat(4 << 20), roles: ["read"] }),
  );
  expect(outcome).toMatchObject({ result: { error: { code: "invalid_argument" } } });
});
