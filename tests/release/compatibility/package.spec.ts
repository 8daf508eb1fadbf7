import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { build } from "esbuild";
import { en } from "../../../web/src/panel/locales/en.js";
import { ROOT } from "../../support/site.js";

// Each release lists what it added, and the list of one that is out never changes.
const [LIST, ...RELEASED] = [3, 2, 1].map((n) =>
  join(ROOT, `tests/release/compatibility/testdata/package-api-${n}.txt`),
);

const readList = (path) => readFileSync(path, "utf8").split("\n").filter(Boolean);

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
  const present = await names();
  const older = RELEASED.flatMap(readList);
  if (process.env.CHATPLAN_ADD_API) {
    const added = new Set([...readList(LIST), ...present.filter((name) => !older.includes(name))]);
    writeFileSync(LIST, `${[...added].sort().join("\n")}\n`);
  }
  const listed = [...older, ...readList(LIST)].sort();
  expect(present, "a name must never go; CHATPLAN_ADD_API=1 lists a new one, for ever").toEqual(listed);
});

test("a program written against each release still compiles", () => {
  const tsc = spawnSync(join(ROOT, "node_modules/.bin/tsc"), ["-p", "tests/release/compatibility"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect(tsc.stdout + tsc.stderr).toBe("");
  expect(tsc.status).toBe(0);
});
