// What someone who installs the package has: a folder outside the checkout, Node, npm and no Go.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, mkdtemp, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { test as base, expect } from "@playwright/test";
import { findOnPath } from "../../support/chromium.js";
import { run } from "../../support/run.js";
import { ROOT } from "../../support/site.js";

export { expect };

export const QUIET = ["--prefer-offline", "--no-audit", "--no-fund"];

export class Consumer {
  #stops = [];

  constructor(
    readonly folder,
    readonly tarball,
    readonly env,
  ) {}

  static async create() {
    const folder = await mkdtemp(join(tmpdir(), "chatplan-consumer-"));
    const PATH = join(folder, "bin");
    await mkdir(PATH);
    await symlink(process.execPath, join(PATH, "node"));
    for (const name of ["npm", "sh"]) await symlink(findOnPath([name]), join(PATH, name));
    const tarball = await run(ROOT, ["node_modules/.bin/tsx", "web/build/pack.ts", folder]);
    return new Consumer(folder, tarball.trim(), { ...process.env, PATH });
  }

  run(cwd, command, env = {}) {
    return run(cwd, command, { ...this.env, ...env });
  }

  /** Copies a folder of the checkout, and installs its locked dependencies, if it has any, and the tarball. */
  async install(source, { locked = true } = {}) {
    const app = await mkdtemp(join(this.folder, "app-"));
    await cp(join(ROOT, source), app, {
      recursive: true,
      filter: (path) => !/[\\/](node_modules|\.next|\.wrangler)$/.test(path),
    });
    if (locked) await this.run(app, ["npm", "ci", "--ignore-scripts", ...QUIET]);
    await this.run(app, ["npm", "install", "--prefix", ".", "--no-save", ...QUIET, this.tarball]);
    return app;
  }

  /** Starts a server, which runs until `close`, and gives the address that it prints. */
  serve(cwd, [command, ...args], env = {}) {
    const child = spawn(command, args, { cwd, env: { ...this.env, ...env }, detached: true });
    const exited = once(child, "exit");
    this.#stops.push(() => child.exitCode === null && process.kill(-child.pid, "SIGKILL") && exited);
    return new Promise((resolve, reject) => {
      let output = "";
      const read = (data) => {
        output += data;
        const [url] = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(stripVTControlCharacters(output)) ?? [];
        if (url) resolve(url);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      exited.then(() => reject(new Error(`${command} ended:\n${output}`)), reject);
    });
  }

  /** Kills the servers that it started. */
  async stop() {
    await Promise.all(this.#stops.splice(0).map((stop) => stop()));
  }

  async close() {
    await this.stop();
    await rm(this.folder, { recursive: true, force: true });
  }
}

/** Adds an item, which needs the engine, and finds it again after a reload. */
export async function expectWorkingPanel(page) {
  await page.getByRole("textbox", { name: "Add a task" }).fill("It works");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("checkbox", { name: "It works" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("checkbox", { name: "It works" })).toBeVisible();
}

export const INSTALL_MS = 600_000;

/** Its `page` fails the test on any error in the console, which is where a content security policy reports. */
export const test = base.extend({
  consumer: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const consumer = await Consumer.create();
      await use(consumer);
      await consumer.close();
    },
    { scope: "worker", timeout: INSTALL_MS },
  ],
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});
