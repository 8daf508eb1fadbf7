import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import { ROOT } from "../../support/site.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));

test("the README's code is taken from examples that tests run", () => {
  const snippets = [...read("README.md").matchAll(/(?:<!-- from (\S+) -->\n)?```(?!sh)\w+\n(.*?)```/gs)];
  expect(snippets.length).toBeGreaterThan(0);
  for (const [, example, code] of snippets) {
    expect(example, `the source of\n${code}`).toMatch(/^web\/examples\//);
    const source = read(example);
    for (const line of code.split("\n")) if (line.trim() !== "// …") expect(source).toContain(line.trim());
  }
});

test("code in the docs that names its source is there", () => {
  const snippets = pages.flatMap((name) => [
    ...read(`docs/${name}`).matchAll(/<!-- from (\S+) -->\n```\w+\n(.*?)```/gs),
  ]);
  expect(snippets.length).toBeGreaterThan(0);
  for (const [, example, code] of snippets) {
    const source = read(example);
    for (const line of code.split("\n"))
      if (line.trim() !== "// …") expect(source, example).toContain(line.trim());
  }
});

test("each recipe for an agent is from an example", () => {
  const recipes = read("docs/agents.md")
    .split(/^#+ /m)
    .filter((section) => section.includes("```"));
  expect(recipes.length).toBeGreaterThan(5);
  for (const recipe of recipes) {
    const snippets = [...recipe.matchAll(/(<!-- from \S+ -->\n)?```\w+\n(.*?)```/gs)];
    expect(
      snippets.every(([, source]) => source),
      recipe,
    ).toBe(true);
  }
});

test("a snippet that makes plans in a page names the account, and its page shows deletion", () => {
  for (const page of ["README.md", ...pages.map((name) => `docs/${name}`)]) {
    const code = [...read(page).matchAll(/```\w+\n(.*?)```/gs)].map(([, snippet]) => snippet).join("");
    for (const [call] of code.matchAll(/createPlans\([^)]*/g)) expect.soft(call, page).toContain("account");
    if (code.includes("plans.open(")) expect.soft(code, page).toContain("plans.delete(");
  }
});

/** As GitHub makes them from a page's headings. */
function anchorsOf(page) {
  const headings = read(page)
    .replace(/^```.*?^```/gms, "")
    .matchAll(/^#+ (.*)/gm);
  return [...headings].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
}

test("links between the docs and into the tree lead somewhere", () => {
  for (const page of ["README.md", "CHANGELOG.md", ...pages.map((name) => `docs/${name}`)]) {
    for (const [, target, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const path = target ? join(dirname(page), target) : page;
      const exists = existsSync(join(ROOT, path));
      expect.soft(exists, `${target} in ${page}`).toBe(true);
      if (exists && anchor) expect.soft(anchorsOf(path), `${target}#${anchor} in ${page}`).toContain(anchor);
    }
  }
});
