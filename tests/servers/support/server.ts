import type { ChildProcess } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Postgres } from "../../support/postgres.js";
import { ROOT } from "../../support/site.js";
import { type Kind, traitsOf } from "./kinds.js";

export type { Kind };

let shared: Promise<Postgres> | undefined;

/** One PostgreSQL serves all of this process's servers, each with a database of its own. */
export const sharedPostgres = (): Promise<Postgres> => (shared ??= Postgres.start());

export async function destroySharedPostgres(): Promise<void> {
  await (await shared)?.destroy();
  shared = undefined;
}

/** A real server in a process of its own: `make server` and `make worker` build them. */
export class Server {
  readonly kind: Kind;
  /** While the server is stopped, a copy of this folder is a backup. That holds on PostgreSQL too. */
  data = mkdtempSync(join(tmpdir(), "chatplan-test-"));
  /** The URL of its PostgreSQL database. */
  database?: string;
  secret = randomBytes(32).toString("hex");
  /** More environment variables for the next `start`. */
  settings: Record<string, string> = {};
  /** The built checkout that the next `start` runs. */
  root = ROOT;
  /** It changes with every start. A `Cable` gives an address that stays. */
  url = "";
  /** All that it has printed. */
  log = "";
  #process?: ChildProcess;

  constructor(kind: Kind) {
    this.kind = kind;
  }

  /** `config` puts another Worker in front of the same Durable Objects' storage. */
  async start(config?: string): Promise<this> {
    const { start, postgres } = traitsOf(this.kind);
    mkdirSync(this.data, { recursive: true });
    if (postgres) this.database ??= await this.#restoreDatabase();
    const started = await start({ ...this, config });
    this.url = started.url;
    this.#process = started.process;
    for (const stream of [started.process.stdout, started.process.stderr]) {
      stream?.on("data", (chunk) => {
        this.log += chunk;
      });
    }
    return this;
  }

  /** Starts a second process on the same database. The caller kills it. */
  twin(): Promise<Server> {
    const twin = new Server(this.kind);
    rmSync(twin.data, { recursive: true });
    return Object.assign(twin, { data: this.data, database: this.database, secret: this.secret }).start();
  }

  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    await this.#end(signal);
    if (this.database) writeFileSync(this.#dump, await (await sharedPostgres()).dump(this.database));
  }

  /** The bytes of all its files, as text to search. */
  onDisk(): string {
    return readdirSync(this.data)
      .map((name) => readFileSync(join(this.data, name), "latin1"))
      .join();
  }

  /** Kills it and deletes all that it stored. */
  async destroy(): Promise<void> {
    await this.#end("SIGKILL");
    this.database = undefined;
    rmSync(this.data, { recursive: true, force: true });
  }

  get #dump(): string {
    return join(this.data, "dump.sql");
  }

  async #end(signal: NodeJS.Signals): Promise<void> {
    const running = this.#process;
    this.#process = undefined;
    if (running?.kill(signal)) await once(running, "exit");
  }

  async #restoreDatabase(): Promise<string> {
    const postgres = await sharedPostgres();
    const url = await postgres.createDatabase();
    if (existsSync(this.#dump)) await postgres.sql(url, readFileSync(this.#dump, "utf8"));
    return url;
  }
}
