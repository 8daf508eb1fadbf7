import { once } from "node:events";
import { cp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { build } from "esbuild";
import { startWorkerd } from "../../../host/worker/workerd.js";
import type { Move } from "../model-server.js";
import { openai } from "../wire/openai.js";
import type { Prompt } from "../wire/wire.js";
import type { App } from "./apps.js";

/** Builds the AIChatAgent example behind cloudflare-entry.js, and gives its configuration's path. */
export async function buildAgent(app: App): Promise<string> {
  const folder = await app.copy("web/examples/cloudflare-agent");
  const inFolder = (path: string) => join(folder, path);
  await app.buildPage(inFolder("page.tsx"), inFolder("public"));
  await cp(inFolder("public/plan.wasm"), inFolder("public/plan.bin"));
  await cp(join(import.meta.dirname, "cloudflare-entry.js"), inFolder("entry.js"));
  // `agents` imports Cloudflare's email module, which a bare workerd lacks and a chat never uses.
  await writeFile(inFolder("email.js"), "export class EmailMessage {}");
  await build({
    entryPoints: [inFolder("entry.js")],
    outfile: inFolder("built/worker.ts"),
    bundle: true,
    format: "esm",
    target: "es2022",
    conditions: ["workerd"],
    alias: { "cloudflare:email": inFolder("email.js"), path: "node:path" },
    external: ["cloudflare:workers", "node:*"],
    loader: { ".wasm": "copy" },
  });
  await cp(inFolder("wrangler.jsonc"), inFolder("built/wrangler.jsonc"));
  return inFolder("built/wrangler.jsonc");
}

/** The example on workerd, whose model the test plays. */
export class RunningAgent {
  #workerd: Awaited<ReturnType<typeof startWorkerd>> | undefined;
  /** What it has printed. */
  log = "";
  #answered = 0;
  #calls = 0;

  constructor(
    readonly config: string,
    readonly data: string,
  ) {}

  /** Starts it, or starts it again on the same data and port. Gives the page's address. */
  async start(): Promise<string> {
    await this.kill();
    const port = this.#workerd ? Number(new URL(this.#workerd.url).port) : 0;
    const settings = { MODEL_URL: "http://127.0.0.1/v1", MODEL: "model" };
    this.#workerd = await startWorkerd({
      config: this.config,
      data: this.data,
      secret: "unused",
      settings,
      port,
    });
    for (const output of [this.#workerd.process.stdout, this.#workerd.process.stderr]) {
      output?.on("data", (text) => (this.log += text));
    }
    this.#workerd.process.stderr?.pipe(process.stderr);
    this.#answered = 0;
    return `${this.#workerd.url}/app/index.html`;
  }

  async kill(): Promise<void> {
    const child = this.#workerd?.process;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async requests(): Promise<{ body: unknown; aborted: boolean }[]> {
    return (await fetch(`${this.#workerd?.url}/model`)).json();
  }

  /** Waits for the model's next request, checks it as the provider would, and answers it. */
  async answer({ text = "", calls = [], pause }: Move): Promise<Prompt> {
    const id = ++this.#answered;
    await expect.poll(async () => (await this.requests()).length).toBe(id);
    const prompt = openai.read((await this.requests()).at(-1)?.body, {});
    const sent = calls.map(({ name, args = {} }) => ({
      id: `call_${++this.#calls}`,
      name,
      args: JSON.stringify(args),
    }));
    const [head, tail] = openai.stream({ id, model: "model", text, calls: sent, truncated: false });
    const send = (...texts: unknown[]) =>
      fetch(`${this.#workerd?.url}/model`, { method: "POST", body: JSON.stringify(texts) });
    await send(head);
    await pause?.();
    await send(tail, null);
    return prompt;
  }
}
