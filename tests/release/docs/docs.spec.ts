import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import { ROOT } from "../../support/site.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");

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
  const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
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
  const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
  for (const page of ["README.md", ...pages.map((name) => `docs/${name}`)]) {
    const code = [...read(page).matchAll(/```\w+\n(.*?)```/gs)].map(([, snippet]) => snippet).join("");
    for (const [call] of code.matchAll(/createPlans\([^)]*/g)) expect.soft(call, page).toContain("account");
    if (code.includes("plans.open(")) expect.soft(code, page).toContain("plans.delete(");
  }
});

test("links between the docs and into the tree lead somewhere", () => {
  const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
  for (const page of ["README.md", "CHANGELOG.md", ...pages.map((name) => `docs/${name}`)]) {
    for (const [, target] of read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      expect.soft(existsSync(join(ROOT, dirname(page), target)), `${target} in ${page}`).toBe(true);
    }
  }
});
