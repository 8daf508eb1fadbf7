// The servers under load, each in a process of its own so that its CPU time is its alone.

import { type ChildProcess, fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { remotePlan, signToken } from "../../../../web/dist/remote.js";
import type { ServerPlan } from "../../../../web/src/server/index.js";
import { traitsOf } from "../../../servers/support/kinds.js";
import { ROOT } from "../../../support/site.js";

/** What a process has used so far. NaN stands for what cannot be seen from outside. */
export interface Usage {
  /** Milliseconds, of all its threads. */
  cpu: number;
  /** Resident bytes. */
  memory: number;
  /** Calls of its store, those that loaded a whole chat, and the bytes that they gave. */
  queries: number;
  loads: number;
  read: number;
  /** Bytes from and to pages, with HTTP's headers. */
  up: number;
  down: number;
}

export type Agent = Pick<ServerPlan, "beginTurn" | "call" | "snapshot" | "setActivity">;

export interface Target {
  readonly url: string;
  /** Makes a page's token, unless the server needs none. */
  readonly token?: (chat: string) => Promise<string>;
  agent(chat: string): Agent;
  usage(): Promise<Usage>;
  /** Copies a stored chat behind the server's back, which is far quicker than playing its turns again. */
  copy(chat: string, copies: readonly string[]): void;
  stop(): Promise<void>;
}

/** Starts a server on the database in a folder, which it makes if need be. */
export type StartTarget = (folder: string) => Promise<Target>;

/** What `work` cost the target. */
export async function costOf(target: Target, work: () => Promise<unknown>): Promise<Usage> {
  const before = await target.usage();
  await work();
  const after = await target.usage();
  for (const name of Object.keys(after) as (keyof Usage)[]) after[name] -= before[name];
  return after;
}

export async function startNode(folder: string) {
  const file = join(folder, "app.db");
  const child = fork(join(import.meta.dirname, "app.js"), [file], { execArgv: [] });
  const [url] = await once(child, "message");
  const waiting = new Map<string, (answer: { result?: unknown; error?: string }) => void>();
  child.on("message", ({ n, ...answer }: { n: string }) => waiting.get(n)?.(answer));

  const ask = <T>(method: string, ...args: unknown[]) =>
    new Promise<T>((resolve, reject) => {
      const n = randomUUID();
      waiting.set(n, ({ result, error }) => {
        waiting.delete(n);
        if (error) reject(new Error(error));
        else resolve(result as T);
      });
      child.send({ n, method, args });
    });

  return {
    url,
    agent: (chat: string): Agent => ({
      beginTurn: (...args) => ask("plan", chat, "beginTurn", ...args),
      call: (...args) => ask("plan", chat, "call", ...args),
      snapshot: () => ask("plan", chat, "snapshot"),
      setActivity: (activity) => void ask("plan", chat, "setActivity", activity),
    }),
    hold: (chat: string, id: string) => ask<{ ok: boolean }>("hold", chat, id),
    usage: () => ask<Usage>("usage"),
    copy: copier(file, "chatplan_records"),
    stop: () => stop(child),
  };
}

export async function startGo(folder: string): Promise<Target> {
  const secret = randomUUID();
  const { url, process: child } = await traitsOf("go").start({
    root: ROOT,
    secret,
    data: folder,
    settings: {},
  });
  const token = (chat: string) =>
    signToken({ secret, chat, roles: ["agent", "user", "steer"], ttlSeconds: 3600 });
  return {
    url,
    token,
    agent: (chatId) => ({
      ...remotePlan({ url, chatId, token: () => token(chatId) }),
      async snapshot() {
        const headers = { authorization: `Bearer ${await token(chatId)}` };
        return (await fetch(`${url}/v1/chats/${chatId}`, { headers })).json();
      },
    }),
    usage: async () => usageFromOutside(child),
    copy: copier(join(folder, "chatplan.db"), "records"),
    stop: () => stop(child),
  };
}

/** Linux counts a process's time in hundredths of a second. Other systems give nothing here. */
function usageFromOutside({ pid }: ChildProcess): Usage {
  const unknown = Number.NaN;
  const usage = { cpu: unknown, memory: unknown, queries: unknown, loads: unknown, read: unknown };
  if (process.platform === "linux") {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
    usage.cpu = (Number(user) + Number(system)) * 10;
    usage.memory = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1024;
  }
  return { ...usage, up: unknown, down: unknown };
}

const copier = (file: string, table: string) => (chat: string, copies: readonly string[]) => {
  const db = new (createRequire(join(ROOT, "tests/servers/drivers/"))("better-sqlite3"))(file);
  const insert = db.prepare(`INSERT INTO ${table} SELECT ?, key, value FROM ${table} WHERE chat = ?`);
  db.transaction(() => {
    for (const copy of copies) insert.run(copy, chat);
  })();
  // Or the server's next write would pay for it.
  db.pragma("wal_checkpoint(TRUNCATE)");
  db.close();
};

async function stop(child: ChildProcess): Promise<void> {
  if (child.kill("SIGKILL")) await once(child, "exit");
}
