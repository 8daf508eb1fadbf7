import { execFile } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { Ajv } from "ajv";
import { instructions, toolDefinitions } from "chatplan/tools";
import OpenAI from "openai";
import { ROOT } from "../support/site.js";
import { expect, outline, test } from "./fixtures.js";

test("a language tag picks the locale, and English stands in for the rest", () => {
  for (const get of [instructions, toolDefinitions]) {
    expect(get({ locale: "es" })).not.toEqual(get());
    for (const locale of ["es-MX", "ES", "es_419"]) expect(get({ locale })).toEqual(get({ locale: "es" }));
    for (const locale of ["en-GB", "est", "", "constructor"]) expect(get({ locale })).toEqual(get());
  }
});

test("an unknown dialect is refused with the known ones", () => {
  expect(() => toolDefinitions({ dialect: "toString" as "plain" })).toThrow(/gemini, openai-strict, plain/);
});

test("changing the definitions does not change the next caller's", () => {
  toolDefinitions()[0].parameters.properties = {};
  expect(toolDefinitions()[0].parameters.properties).toHaveProperty("status");
});

for (const dialect of ["plain", "openai-strict"] as const) {
  test(`the engine takes what the ${dialect} schemas allow, with no mending`, async ({ plan }) => {
    const ajv = new Ajv({ strict: true });
    const absent = (...keys: string[]) =>
      Object.fromEntries(dialect === "plain" ? [] : keys.map((key) => [key, null]));
    const schemas = Object.fromEntries(
      toolDefinitions({ dialect }).map(({ name, parameters }) => [name, parameters]),
    );
    async function call(name: string, args: object) {
      expect(ajv.validate(schemas[name], args), ajv.errorsText()).toBe(true);
      const result = await plan.call(name, args);
      expect(result.ok && result.hints.map(({ code }) => code)).toEqual(
        expect.not.arrayContaining(["repaired"]),
      );
      expect(result.ok, result.text).toBe(true);
      return result.ok ? result.item?.id : undefined;
    }

    await call("todo_write", {
      groups: [{ title: "Trip", todos: [{ title: "Buy", ...absent("status", "note", "id") }] }],
      ...absent("merge"),
    });
    const book = plan.snapshot().groups[0].todos[0].id;
    const pack = await call("todo_add", {
      title: "Pack",
      group: "Trip",
      ...absent("after", "status", "note"),
    });
    const rest = await call("todo_add", {
      title: "Rest",
      after: pack,
      status: "in_progress",
      ...absent("group", "note"),
    });
    await call("todo_write", {
      groups: [{ title: "Trip", todos: [{ title: "Book", id: book, ...absent("status", "note") }] }],
      merge: true,
    });
    await call("todo_update", { id: pack, status: "blocked", note: "No bag", ...absent("next", "title") });
    await call("todo_update", { id: pack, status: "done", next: book, ...absent("title", "note") });
    await call("todo_remove", { id: rest });
    await call("todo_list", absent("status"));
    expect(outline(plan)).toEqual(["Book: in_progress", "Pack: done"]);
  });
}

test("the strict dialect passes OpenAI's rules for strict mode, and the plain one does not", async ({
  model,
}) => {
  const client = new OpenAI({ baseURL: model.url, apiKey: "key" });
  const offer = (definitions: OpenAI.FunctionDefinition[]) =>
    client.chat.completions.create({
      model: "model",
      messages: [{ role: "user", content: "Go" }],
      tools: definitions.map((definition) => ({ type: "function", function: definition })),
    });
  const strict = toolDefinitions({ dialect: "openai-strict" });
  expect(strict.map((tool) => tool.strict)).toEqual(Array(5).fill(true));
  model.play([{ text: "Fine." }]);
  await offer(strict);

  await expect(offer(toolDefinitions().map((tool) => ({ ...tool, strict: true })))).rejects.toThrow(
    /strict mode/,
  );
  model.rejections.pop();
});

test("the dialects fit the SDKs' own types, as declared and as written out", async () => {
  const literal = (value: unknown) => JSON.stringify(value, null, 1);
  const anthropic = toolDefinitions().map(({ parameters, ...rest }) => ({
    ...rest,
    input_schema: parameters,
  }));
  const gemini = literal(toolDefinitions({ dialect: "gemini" })).replace(
    /"type": "(\w+)"/g,
    '"type": Type.$1',
  );
  const source = `
    import type Anthropic from "@anthropic-ai/sdk";
    import { type FunctionDeclaration, Type } from "@google/genai";
    import type { JSONSchema7 } from "ai";
    import { toolDefinitions } from "chatplan/tools";
    import type OpenAI from "openai";

    toolDefinitions({ dialect: "openai-strict" }) satisfies OpenAI.FunctionDefinition[];
    toolDefinitions({ dialect: "gemini" }) satisfies FunctionDeclaration[];
    toolDefinitions().map((tool) => tool.parameters) satisfies Anthropic.Tool.InputSchema[];

    (${literal(toolDefinitions({ dialect: "openai-strict" }))}) satisfies OpenAI.FunctionDefinition[];
    (${literal(anthropic)}) satisfies Anthropic.Tool[];
    (${literal(toolDefinitions().map(({ parameters }) => parameters))}) satisfies JSONSchema7[];
    (${gemini}) satisfies FunctionDeclaration[];`;

  // Inside the checkout, so that the imports resolve.
  await mkdir(join(ROOT, ".cache"), { recursive: true });
  const folder = await mkdtemp(join(ROOT, ".cache/dialects-"));
  await writeFile(join(folder, "check.ts"), source);
  const flags = "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext check.ts".split(" ");
  const checked = promisify(execFile)(join(ROOT, "node_modules/.bin/tsc"), flags, { cwd: folder });
  const errors = await checked.then(
    () => "",
    (error) => error.stdout || error.message,
  );
  await rm(folder, { recursive: true });
  expect(errors).toBe("");
});
