// A PgBouncer of a test's own, in transaction mode and otherwise with its defaults.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { freePort, PORT_TRIES, unprivilegedOwner } from "./postgres.js";
import { installedPgBouncer } from "./programs.js";

/** Fewer than a driver's pool has, so that its clients must share them. */
const SERVER_CONNECTIONS = 3;

export interface PgBouncer {
  /** The same database, through the pooler. */
  readonly url: string;
  stop(): Promise<void>;
}

export async function startPgBouncer(database: string): Promise<PgBouncer> {
  for (let tries = 1; ; tries++) {
    const url = new URL(database);
    url.port = String(await freePort());
    try {
      const child = await launch(new URL(database), url.port);
      const stop = async () => {
        if (child.kill("SIGKILL")) await once(child, "exit");
      };
      return { url: url.href, stop };
    } catch (error) {
      if (tries === PORT_TRIES) throw error;
    }
  }
}

async function launch(database: URL, port: string): Promise<ChildProcess> {
  const program = installedPgBouncer();
  if (!program) throw new Error("This test needs PgBouncer. On Debian, install the package pgbouncer.");
  const folder = mkdtempSync(join(tmpdir(), "chatplan-pgbouncer-"));
  chmodSync(folder, 0o755);
  writeFileSync(
    join(folder, "pgbouncer.ini"),
    `[databases]
* = host=${database.hostname} port=${database.port} user=${database.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = ${SERVER_CONNECTIONS}
`,
    { mode: 0o644 },
  );
  const child = spawn(program, ["pgbouncer.ini"], {
    ...unprivilegedOwner(),
    cwd: folder,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const abandon = () => child.kill("SIGKILL");
  process.on("exit", abandon);
  child.on("exit", () => process.off("exit", abandon));
  try {
    await new Promise<void>((resolve, reject) => {
      let log = "";
      child.on("error", reject).on("close", () => reject(new Error(`PgBouncer did not start:\n${log}`)));
      createInterface(child.stderr).on("line", (line) => {
        log = `${log}${line}\n`.slice(-2000);
        if (line.includes("process up")) resolve();
      });
    });
    return child;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
