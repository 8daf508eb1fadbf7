import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { signToken } from "chatplan/remote";

export interface SyncServer {
  readonly port: number;
  /** A guest edits and steers. The owner's page also holds the agent. */
  token(chat: string, guest: boolean): Promise<string>;
  /** Resolves when the process has ended, for whatever reason. */
  readonly ended: Promise<unknown>;
}

/** Runs `chatplan serve` on a free port, with its data and secret in `dir`, until `signal` aborts. */
export async function startSyncServer(
  program: string,
  dir: string,
  signal: AbortSignal,
): Promise<SyncServer> {
  const secret = await keptSecret(dir);
  const child = spawn(program, ["serve", "--addr", "127.0.0.1:0", "--data", join(dir, "data")], {
    env: { ...process.env, CHATPLAN_SECRET: secret },
    stdio: ["ignore", "ignore", "pipe"],
    signal,
  });
  await once(child, "spawn");
  // Aborting is reported as an error.
  child.on("error", () => {});
  const ended = new Promise((resolve) => child.on("close", resolve));
  const port = await portFrom(child.stderr);
  const token = (chat: string, guest: boolean) =>
    signToken({
      secret,
      chat,
      roles: guest ? ["user", "steer"] : ["agent", "user", "steer"],
      ttlSeconds: 3600,
    });
  return { port, token, ended };
}

async function keptSecret(dir: string): Promise<string> {
  const file = join(dir, "secret");
  const kept = await readFile(file, "utf8").catch(() => "");
  if (kept) return kept;
  const secret = randomBytes(32).toString("hex");
  await mkdir(dir, { recursive: true });
  await writeFile(file, secret, { mode: 0o600 });
  return secret;
}

/** Reads the server's log for as long as it runs, since a full pipe would stall it. */
function portFrom(log: Readable): Promise<number> {
  return new Promise((resolve, reject) => {
    let lastLine = "it gave no reason";
    createInterface(log)
      .on("line", (line) => {
        lastLine = line;
        if (line.includes('"msg":"listening"')) resolve(Number(JSON.parse(line).addr.split(":")[1]));
      })
      .on("close", () => reject(new Error(lastLine)));
  });
}
