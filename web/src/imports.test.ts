import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";

const IMPORT = /^(?:import|export)( type)?\b[^;"]*"(\.[^"]*)\.js";/gm;

const imports = readdirSync(import.meta.dirname, { recursive: true, encoding: "utf8" })
  .filter((file) => /(?<!\.test)\.ts$/.test(file))
  .flatMap((file) =>
    [...readFileSync(join(import.meta.dirname, file), "utf8").matchAll(IMPORT)].map(([, typeOnly, path]) => ({
      from: file,
      to: join(dirname(file), `${path}.ts`),
      typeOnly,
    })),
  );

/** A path along `edges` that ends where it has been before, if there is one. */
function findCircle(edges) {
  const cleared = new Set();
  function walk(path) {
    const last = path.at(-1);
    if (path.indexOf(last) < path.length - 1) return path;
    if (cleared.has(last)) return undefined;
    for (const { from, to } of edges) {
      const circle = from === last && walk([...path, to]);
      if (circle) return circle;
    }
    cleared.add(last);
  }
  return edges.map(({ from }) => walk([from])).find(Boolean);
}

test("no folder imports one that imports it, even for a type", () => {
  const folderOf = (file) => file.split("/")[0];
  const edges = imports
    .map(({ from, to }) => ({ from: folderOf(from), to: folderOf(to) }))
    .filter(({ from, to }) => from !== to);
  expect(findCircle(edges)).toBeUndefined();
  expect(findCircle([...edges, { from: "model", to: "plans" }])).toContain("plans");
});

test("no module needs, in order to run, one that needs it", () => {
  expect(findCircle(imports.filter(({ typeOnly }) => !typeOnly))).toBeUndefined();
});
