import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { CACHE, DIST, ROOT } from "../../../web/build/files.js";

const HERE = join(ROOT, "tests/measure/bench");

/** The scripts that the browser loads: page/, with one bundle for each store. */
export const SITE = join(CACHE, "bench");

/** By their file names in page/stores. */
export const STORES = {
  floor: "The floor",
  chatplan: "chatplan",
  dexie: "Dexie",
  tinybase: "TinyBase",
  yjs: "Yjs",
  automerge: "Automerge",
};

export const SIZES = [20, 200, 2000, 10_000];

export function installPeers(): void {
  const read = (path: string) => JSON.parse(readFileSync(join(HERE, path), "utf8"));
  const current = Object.entries(read("package.json").dependencies).every(([name, version]) => {
    const manifest = `node_modules/${name}/package.json`;
    return existsSync(join(HERE, manifest)) && read(manifest).version === version;
  });
  if (!current) execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: HERE });
}

/** Every store is bundled and minified as an app would do it, chatplan from its built package. */
export function buildSite(): void {
  installPeers();
  const pages = ["change", "reopen", "warm", "scale", "memory", "engine"];
  buildSync({
    absWorkingDir: join(HERE, "page"),
    entryPoints: [...pages, ...Object.keys(STORES).map((name) => `stores/${name}`)].map(
      (name) => `${name}.ts`,
    ),
    outdir: SITE,
    alias: { chatplan: join(DIST, "chatplan.js"), "chatplan/panel": join(DIST, "panel.js") },
    define: { "process.env.NODE_ENV": '"production"' },
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
  });
  copyFileSync(join(DIST, "plan.wasm"), join(SITE, "plan.wasm"));
  copyFileSync(
    join(HERE, "node_modules/@automerge/automerge/dist/automerge.wasm"),
    join(SITE, "automerge.wasm"),
  );
}
