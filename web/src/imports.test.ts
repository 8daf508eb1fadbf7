import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";

const IMPORT = /^(?:import|export)\b[^;"]*"(\.[^"]*)\.js";/gm;

const imports = readdirSync(import.meta.dirname, { recursive: true, encoding: "utf8" })
  .filter((file) => /(?<!\.test)\.ts$/.test(file))
  .flatMap((file) =>
    [...readFileSync(join(import.meta.dirname, file), "utf8").matchAll(IMPORT)].map(([, path]) => ({
      from: file,
      to: join(dirname(file), `${path}.ts`),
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

test("no file imports one that imports it, even for a type", () => {
  expect(findCircle(imports)).toBeUndefined();
  expect(findCircle([...imports, { from: "plans/context.ts", to: "plans/chat.ts" }])).toContain(
    "plans/chat.ts",
  );
});
