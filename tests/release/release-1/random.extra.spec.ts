import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { run } from "../../support/run.js";
import { CURRENT, RELEASE_1, type Release, requireRelease1 } from "./release.js";

/** Gives a function that runs one command on stored records, and gives the reply and the records after it. */
async function startEngine({ root }: Release) {
  const scope = (await import(pathToFileURL(join(root, "web/src/generated/go.js")).href)).createGoScope();
  const go = new scope.Go();
  const wasm = await readFile(join(root, "host/internal/binary/plan.wasm"));
  go.run((await WebAssembly.instantiate(wasm, go.importObject)).instance);
  let chats = 0;
  return (records, command) => {
    const { stamp } = records.find(({ key }) => key === "head");
    const request = {
      v: 1,
      chat: `${chats++}`,
      stamp,
      load: { records },
      command: { now: 1.9e12, seed: "s", ...command },
    };
    const reply = JSON.parse(scope.chatplan(JSON.stringify(request)));
    expect(reply.result, JSON.stringify(reply.error)).toMatchObject({ ok: true });
    const byKey = new Map([...records, ...(reply.put ?? [])].map((record) => [record.key, record]));
    for (const key of reply.delete ?? []) byKey.delete(key);
    return { output: reply.output, records: [...byKey.values()] };
  };
}

test("whatever format 1 holds after random calls, release 1 opens it, works on it and hands it back", async () => {
  requireRelease1();
  test.setTimeout(300_000);
  const printed = await run(CURRENT.root, ["go", "run", "./tests/release/release-1/testdata/histories"]);
  const [old, current] = [await startEngine(RELEASE_1), await startEngine(CURRENT)];
  const snapshot = { kind: "snapshot" };
  const write = { kind: "call", tool: "todo_write", args: '{"title":"Trip","todos":["Pack","Leave"]}' };

  const plans = printed.trimEnd().split("\n");
  expect(plans.length).toBeGreaterThan(100);
  for (const line of plans) {
    const stored = JSON.parse(line);
    expect(old(stored, snapshot).output).toBe(current(stored, snapshot).output);
    const { records } = old(stored, write);
    expect(current(records, snapshot).output).toBe(old(records, snapshot).output);
  }
});
