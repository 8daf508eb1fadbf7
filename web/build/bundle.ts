import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { ENTRIES, type Entry, PEERS, WORKERS_RUNTIME } from "./entries.js";
import { DIST, publish, ROOT } from "./files.js";
import { compactTemplates } from "./panel/templates.js";
import { translationsAsLists } from "./panel/translations.js";
import { privateNames } from "./private-names.js";
import { shrink } from "./shrink.js";
import { wasmBeside } from "./wasm-beside.js";

const stem = (path: string) => path.replace(/\.[jt]sx?$/, "");

/** An entry that imports another gets the file beside it, and not a second copy. */
const siblings: Plugin = {
  name: "siblings",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
      const entry = ENTRIES.find(({ source }) => stem(source) === stem(resolve(resolveDir, path)));
      return entry && { path: `./${entry.name}.js`, external: true };
    });
  },
};

/** Lit touches the DOM as it loads. With these in its place, a server can import the panel. */
const LIT_PRELUDE = `const litScope = {}, HTMLElement = globalThis.HTMLElement ?? class {},
  document = globalThis.document ?? { createTreeWalker() {} };`;

/** Lit keeps its version lists and its metadata on globals. The bundled copy keeps them to itself. */
const privateLit: Plugin = {
  name: "private-lit",
  setup(bundler) {
    const shared = /\b(?:\w+\.)?(litPropertyMetadata|(?:litHtml|litElement|reactiveElement)Versions)\b/g;
    bundler.onLoad({ filter: /[\\/](lit-html|lit-element|reactive-element)\.js$/ }, async ({ path }) => {
      const source = (await readFile(path, "utf8")).replaceAll("Symbol.metadata", "litScope.metadata");
      return { contents: LIT_PRELUDE + source.replace(shared, "litScope.$1") };
    });
  },
};

/** A page may load these as they are, so they get the slower, second minifier. An app's bundler does the rest. */
const LOADED_BY_PAGES = ["chatplan", "panel"];

/** Builds one entry into one file that needs no import map, its peers aside. */
export async function bundle({ name, source }: Entry): Promise<void> {
  const outfile = join(DIST, `${name}.js`);
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [source],
    outfile,
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    sourcemap: true,
    external: [...PEERS, WORKERS_RUNTIME],
    plugins: [siblings, privateLit, compactTemplates, translationsAsLists, wasmBeside],
    logLevel: "silent",
    write: false,
  });
  const textOf = (path: string) => outputFiles.find((file) => file.path === path)?.text ?? "";
  const built = { code: textOf(outfile), map: textOf(`${outfile}.map`) };
  const names = await privateNames(name);
  const { code, map } = LOADED_BY_PAGES.includes(name) ? await shrink(outfile, built, names) : built;
  await publish(`${outfile}.map`, map);
  await publish(outfile, code);
}
