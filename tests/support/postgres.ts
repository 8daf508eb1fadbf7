// A PostgreSQL server of a test's own. host/internal/hosttest does the same for Go.

import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { installedPostgres } from "./programs.js";

/** Another process can take a free port before PostgreSQL does. */
export const PORT_TRIES = 5;

export class Postgres {
  readonly #folder = mkdtempSync(join(tmpdir(), "chatplan-postgres-"));
  readonly #owner = unprivilegedOwner();
  readonly #durable: boolean;
  #port = 0;
  #process?: ChildProcess;

  private constructor(durable: boolean) {
    this.#durable = durable;
  }

  /** Commits outlive a killed process either way. `durable` also waits for the disk, as a benchmark must. */
  static async start({ durable = false } = {}): Promise<Postgres> {
    const postgres = new Postgres(durable);
    await postgres.#initialize();
    for (let tries = 1; ; tries++) {
      postgres.#port = await freePort();
      try {
        await postgres.resume();
        return postgres;
      } catch (error) {
        if (tries === PORT_TRIES) throw error;
      }
    }
  }

  /** Makes an empty database, and gives its URL. */
  async createDatabase(): Promise<string> {
    const name = `test_${randomBytes(8).toString("hex")}`;
    await this.sql(this.#url("postgres"), `CREATE DATABASE ${name}`);
    return this.#url(name);
  }

  /** Runs statements with psql, and gives the rows as lines with `|` between the columns. */
  async sql(url: string, statements: string): Promise<string> {
    const running = promisify(execFile)(program("psql"), ["-XAtq", "-v", "ON_ERROR_STOP=1", url]);
    running.child.stdin?.end(statements);
    return (await running).stdout.trimEnd();
  }

  /** Gives the statements that make the database again. */
  async dump(url: string): Promise<string> {
    return (await promisify(execFile)(program("pg_dump"), ["--no-owner", url], { maxBuffer: 1 << 28 }))
      .stdout;
  }

  /** Ends every connection and stops. The data stays. */
  async stop(): Promise<void> {
    const running = this.#process;
    this.#process = undefined;
    if (running?.kill("SIGINT")) await once(running, "exit");
  }

  /** Starts again after `stop`, at the same address. */
  async resume(): Promise<void> {
    const settings = {
      listen_addresses: "127.0.0.1",
      port: this.#port,
      unix_socket_directories: "",
      fsync: this.#durable ? "on" : "off",
      shared_buffers: "32MB",
    };
    const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
    const child = spawn(program("postgres"), ["-D", this.#folder, ...flags], {
      ...this.#owner,
      cwd: this.#folder,
      stdio: ["ignore", "ignore", "pipe"],
    });
    const abandon = () => child.kill("SIGQUIT");
    process.on("exit", abandon);
    child.on("exit", () => process.off("exit", abandon));
    await new Promise<void>((resolve, reject) => {
      let log = "";
      child.on("error", reject).on("close", () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
      createInterface(child.stderr).on("line", (line) => {
        log = `${log}${line}\n`.slice(-2000);
        if (line.includes("ready to accept connections")) resolve();
      });
    });
    this.#process = child;
  }

  /** Stops it and deletes all that it stored. */
  async destroy(): Promise<void> {
    await this.stop();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  #url(database: string): string {
    return `postgres://chatplan@127.0.0.1:${this.#port}/${database}?sslmode=disable`;
  }

  async #initialize(): Promise<void> {
    if (this.#owner) chownSync(this.#folder, this.#owner.uid, this.#owner.gid);
    const flags = ["--username=chatplan", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"];
    await promisify(execFile)(program("initdb"), ["-D", this.#folder, ...flags], {
      ...this.#owner,
      cwd: this.#folder,
    });
  }
}

function program(name: string): string {
  const folder = installedPostgres();
  if (!folder) throw new Error("This test needs PostgreSQL. On Debian, install the package postgresql.");
  return join(folder, name);
}

/** PostgreSQL refuses to run as root. */
export function unprivilegedOwner(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** PostgreSQL does not take port 0. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
