import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { build } from "esbuild";
import { en } from "../../../web/src/panel/locales/en.js";
import { ROOT } from "../../support/site.js";

const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));

/** Node cannot run chatplan/cloudflare, and two frameworks are not installed here, so those are only read. */
async function exportsOf(file) {
  if (!/(cloudflare|ag-ui|langchain)\.js$/.test(file)) return Object.keys(await import(file));
  const { metafile } = await build({ entryPoints: [file], format: "esm", metafile: true, write: false });
  return Object.values(metafile.outputs).flatMap((output) => output.exports);
}

/** Every name that an app can depend on at run time, a line each. */
async function names() {
  const lines = Object.entries(en).map(([key, text]) => `panel string ${key}: ${typeof text}`);
  for (const [entry, files] of Object.entries(readJson("package.json").exports)) {
    lines.push(`entry ${entry}: ${files.default ?? files}`);
    const exported = files.default ? await exportsOf(join(ROOT, files.default)) : [];
    lines.push(...exported.map((name) => `entry ${entry} exports ${name}`));
  }
  const declarations = readJson("web/dist/custom-elements.json").modules.flatMap((m) => m.declarations);
  const panel = declarations.find((declaration) => declaration.tagName === "chatplan-panel");
  for (const kind of ["attributes", "members", "cssParts", "cssProperties"]) {
    lines.push(...panel[kind].map(({ name }) => `panel ${kind} ${name}`));
  }
  return lines.sort();
}

test("the package's names are the ones listed", async () => {
  const [snapshot, present] = [join(import.meta.dirname, "testdata/package.txt"), await names()];
  if (process.env.CHATPLAN_UPDATE_API) writeFileSync(snapshot, `${present.join("\n")}\n`);
  const advice = "CHATPLAN_UPDATE_API=1 writes the list anew. A name that goes takes a step in CHANGELOG.md";
  expect(present, advice).toEqual(readFileSync(snapshot, "utf8").trim().split("\n"));
});

test("programs that use the whole API compile", () => {
  const tsc = spawnSync(join(ROOT, "node_modules/.bin/tsc"), ["-p", "tests/release/api"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect(tsc.stdout + tsc.stderr).toBe("");
  expect(tsc.status).toBe(0);
});
