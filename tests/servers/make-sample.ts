// Stores a sample of what a built server writes, for samples.spec.ts to open: tsx make-sample.ts NAME FORMAT
// A released format's sample must never be made again: that it still opens is the test.

import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Chat } from "./support/chat.js";
import { SAMPLES, sampleFolder } from "./support/sample.js";
import { destroySharedPostgres, Server } from "./support/server.js";

const [name, format] = [process.argv[2] as keyof typeof SAMPLES, Number(process.argv[3])];
const folder = sampleFolder(name, format);
await mkdir(folder); // It fails if the sample is there already.

async function play(chat: Chat) {
  const [build, deploy, announce] = await chat.write("Ship it", "Build", "Deploy", "Announce");
  await chat.post("/checkpoint", { key: "planned" });
  await chat.post("/tools/todo_update", { id: build, status: "done" });
  await chat.post("/tools/todo_update", { id: deploy, status: "blocked", note: "Needs a key" });
  const call = { group: "Ship it", title: "Verify" };
  const result = await chat.post("/tools/todo_add", call, { "idempotency-key": "call-1" });
  await chat.post("/user/remove", { id: announce });
  await chat.post("/user/add", { title: "Café ☕", note: "Two\nlines" });
  return { snapshot: await chat.snapshot(), call, result };
}

/** Uses all that makes a plan format 2. */
async function steer(chat: Chat) {
  const [research, draft, publish] = await chat.write("Write it", "Research", "Draft", "Publish");
  await chat.post("/agents/scout/tools/todo_update", { id: research, status: "in_progress" });
  await chat.post("/agents/scout/attach", { title: "Sources", url: "https://example.com/sources" });
  await chat.post("/steer/rename", { id: draft, title: "Draft in Spanish" });
  await chat.post("/steer/comment", { id: draft, text: "Keep it short" });
  await chat.post("/steer/insert", { title: "Proofread", after: draft });
  await chat.post("/steer/hold", { id: publish });
  return chat.snapshot();
}

const server = await new Server(SAMPLES[name][0]).start();
try {
  const played = await play(new Chat(server, "sample"));
  const expected = { ...played, steered: format > 1 ? await steer(new Chat(server, "steered")) : undefined };
  // A clean stop folds the write-ahead log into the database's file.
  await server.kill("SIGTERM");
  await cp(server.data, join(folder, "data"), {
    recursive: true,
    filter: (path) => !path.includes("metadata"),
  });
  await writeFile(join(folder, "expected.json"), `${JSON.stringify(expected, null, 2)}\n`);
  if (server.database) {
    // These lines tie a dump to the version of PostgreSQL that made it.
    const dump = join(folder, "data/dump.sql");
    await writeFile(
      dump,
      (await readFile(dump, "utf8")).replace(/^(--.*|SET .*|\\(un)?restrict .*|)\n/gm, ""),
    );
  }
} finally {
  await server.destroy();
  await destroySharedPostgres();
}
