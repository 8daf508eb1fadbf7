// Every kind of server, and how to start one in a process of its own.

import { type ChildProcess, spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { startWorkerd } from "../../../host/worker/workerd.js";
import { ROOT } from "../../support/site.js";

const APPS = "tests/servers/apps";
const NODE_22 = join(ROOT, "tests/servers/drivers/node/node_modules/.bin/node");

export interface Start {
  /** The built checkout. */
  root: string;
  secret: string;
  /** A folder of its own. */
  data: string;
  /** A URL, for the kinds on PostgreSQL. */
  database?: string;
  /** Another Worker's configuration. */
  config?: string;
  settings: Record<string, string>;
}

interface Started {
  url: string;
  process: ChildProcess;
}

interface Traits {
  start(options: Start): Promise<Started>;
  /** It has the routes and tokens of docs/openapi.yaml itself, and not by way of ../apps/routes.js. */
  standalone?: true;
  sockets?: true;
  postgres?: true;
}

export const KINDS = {
  go: { start: startGo, standalone: true, sockets: true },
  worker: { start: worker("host/worker/wrangler.jsonc"), standalone: true, sockets: true },
  "go-postgres": { start: startGo, standalone: true, sockets: true, postgres: true },
  "go-embedded": { start: (options) => startGo(options, [".cache/bin/embeddedapp"]), sockets: true },
  "plan-objects": { start: worker(join(APPS, "objects.jsonc")), sockets: true },
  "own-object": { start: worker(join(APPS, "own-object.jsonc")) },
  "better-sqlite3": { start: node("better-sqlite3") },
  "node-sqlite": { start: node("node:sqlite", NODE_22) },
  pg: { start: node("pg"), postgres: true },
  postgres: { start: node("postgres"), postgres: true },
} satisfies Record<string, Traits>;

export type Kind = keyof typeof KINDS;

export const traitsOf = (kind: Kind): Traits => KINDS[kind];

function worker(config: string) {
  return (options: Start) =>
    startWorkerd({ ...options, port: 0, config: options.config ?? join(options.root, config) });
}

function startGo(
  { root, secret, data, database, settings }: Start,
  [program, ...command] = ["bin/chatplan", "serve"],
) {
  const storage = database ? ["--database", database] : ["--data", data];
  const flags = ["--addr", "127.0.0.1:0", ...storage, "--cache", join(ROOT, ".cache/wazero")];
  const child = spawn(join(root, program), [...command, ...flags], {
    env: { ...process.env, ...settings, CHATPLAN_SECRET: secret },
  });
  return listening(child, (line) => line.includes('"msg":"listening"') && `http://${JSON.parse(line).addr}`);
}

function node(driver: string, program = process.execPath) {
  return ({ root, secret, data, database = join(data, "app.db") }: Start) => {
    const env = { ...process.env, CHATPLAN_SECRET: secret };
    const child = spawn(program, [join(root, APPS, "node.js"), driver, database], { env });
    return listening(child, (line) => line.startsWith("http://") && line);
  };
}

function listening(child: ChildProcess, addressIn: (line: string) => string | false): Promise<Started> {
  return new Promise((resolve, reject) => {
    let output = "";
    const fail = (why: unknown) => reject(new Error(`${child.spawnargs.join(" ")} did not start: ${why}`));
    child.on("error", fail).on("close", () => fail(output));
    for (const input of [child.stdout, child.stderr].filter((stream) => stream !== null)) {
      createInterface(input).on("line", (line) => {
        output = `${output}\n${line}`.slice(-2000);
        const url = addressIn(line);
        if (url) resolve({ url, process: child });
      });
    }
  });
}
