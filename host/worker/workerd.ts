import { type ChildProcess, spawn } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { ROOT } from "../../web/build/files.js";

export interface WorkerdOptions {
  secret: string;
  /** The folder for the Durable Objects' databases. */
  data: string;
  /** 0 lets the system choose. */
  port: number;
  /** A wrangler configuration. The Worker's own unless given. */
  config?: string;
  /** More variables, whose values hold no quote and no line break. */
  settings?: Record<string, string>;
}

const WORKERD: string = createRequire(import.meta.url)("workerd").default;

/** Serves the built Worker on loopback. The caller reads the process's output, and ends it. */
export async function startWorkerd(options: WorkerdOptions): Promise<{ url: string; process: ChildProcess }> {
  const { secret, data, port, config = join(ROOT, "host/worker/wrangler.jsonc") } = options;
  // workerd would read other characters in its file of variables as syntax, and so change the secret.
  if (!/^[\w+/=.-]*$/.test(secret))
    throw new Error("For a local workerd, CHATPLAN_SECRET must be hex or base64.");
  await mkdir(data, { recursive: true });
  // The secret goes in a private file that lasts for the start: any user can read a command line.
  const folder = await mkdtemp(join(tmpdir(), "chatplan-env-"));
  try {
    const variables = Object.entries({ ...options.settings, CHATPLAN_SECRET: secret });
    await writeFile(join(folder, "env"), variables.map(([name, value]) => `${name}='${value}'\n`).join(""));
    const flags = ["--env-file", join(folder, "env"), "--data-dir", data, "--control-fd", "3"];
    const child = spawn(WORKERD, ["serve", config, "--socket-addr", `http=127.0.0.1:${port}`, ...flags], {
      cwd: ROOT,
      env: { ...process.env, WORKERD_ESBUILD: join(ROOT, "node_modules/.bin/esbuild") },
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    });
    return { url: `http://127.0.0.1:${await listening(child)}`, process: child };
  } finally {
    await rm(folder, { recursive: true });
  }
}

function listening(child: ChildProcess): Promise<number> {
  return new Promise((resolve, reject) => {
    let output = "";
    const collect = (chunk: Buffer) => {
      output += chunk;
    };
    child.stderr?.on("data", collect);
    child.on("error", reject);
    child.on("close", () => reject(new Error(`workerd did not start. Has \`make worker\` run?\n${output}`)));
    createInterface(child.stdio[3] as Readable).on("line", (line) => {
      const { event, port } = JSON.parse(line);
      if (event !== "listen") return;
      child.stderr?.off("data", collect);
      resolve(port);
    });
  });
}
