// The apps in the folders beside this file: each has its own frameworks, and installs the tarball with no flags.

import { cp } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { mergeTests } from "@playwright/test";
import { type BuildOptions, build } from "esbuild";
import { INSTALL_MS, test as withConsumer } from "../../release/packaging/consumer.js";
import { run } from "../../support/run.js";
import { ROOT } from "../../support/site.js";
import { test as withModel } from "../fixtures.js";

export class App {
  constructor(readonly folder: string) {}

  /** Gives the path of a copy of a file or folder of the checkout. Its imports of packages find the app's. */
  async copy(path: string): Promise<string> {
    await cp(join(ROOT, path), join(this.folder, path), { recursive: true });
    return join(this.folder, path);
  }

  /** Imports a module of the checkout as if it were the app's. */
  async load(path: string) {
    const outfile = join(this.folder, `${path}.mjs`);
    await build({
      entryPoints: [join(ROOT, path)],
      outfile,
      bundle: true,
      format: "esm",
      packages: "external",
    });
    return import(pathToFileURL(outfile).href);
  }

  /** Builds a page that shows the component which `path` exports, into `outdir`. */
  async buildPage(path: string, outdir: string): Promise<void> {
    const contents = `
      import { Suspense } from "react";
      import { createRoot } from "react-dom/client";
      import Page from ${JSON.stringify(path)};
      createRoot(document.querySelector("div")).render(<Suspense><Page account={localStorage.user ?? "ana"} /></Suspense>);`;
    const stdin: BuildOptions["stdin"] = { contents, loader: "tsx", resolveDir: this.folder };
    await build({ stdin, outfile: join(outdir, "page.js"), bundle: true, format: "esm", jsx: "automatic" });
    await cp(join(this.folder, "node_modules/chatplan/web/dist/plan.wasm"), join(outdir, "plan.wasm"));
    await cp(join(import.meta.dirname, "page.html"), join(outdir, "index.html"));
  }
}

/** A `test` whose `app` is that folder's, installed once for each worker. */
export function testIn(name: string) {
  return mergeTests(withConsumer, withModel).extend({
    app: [
      async ({ consumer }, use) => use(new App(await consumer.install(`tests/agent/stacks/${name}`))),
      { scope: "worker", timeout: INSTALL_MS },
    ],
  });
}

/** Fails with the compiler's words unless these files of the app, or its copies, are well typed. */
export async function compile(app: App, files: string[], types = "node"): Promise<void> {
  const options = ["--ignoreConfig", "--noEmit", "--strict", "--noUncheckedIndexedAccess", "--skipLibCheck"];
  const modules = ["--module", "preserve", "--target", "es2023", "--jsx", "react-jsx", "--types", types];
  const typeRoots = ["--typeRoots", [join(ROOT, "node_modules/@types"), join(ROOT, "node_modules")].join()];
  await run(app.folder, [
    join(ROOT, "node_modules/.bin/tsc"),
    ...options,
    ...modules,
    ...typeRoots,
    ...files,
  ]);
}
