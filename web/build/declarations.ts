import { spawnSync } from "node:child_process";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ENTRIES, PEERS, WORKERS_RUNTIME } from "./entries.js";
import { CACHE, DIST, publish, ROOT, SOURCES } from "./files.js";

const TYPES = join(DIST, "types");
const IMPORT = /(?:\bfrom |\bimport[ (])"([^"]+)"/g;
const COMMENT = /\/\*[\s\S]*?\*\//g;

/** Writes the declarations that the entries reach, and no others. */
export async function writeDeclarations(): Promise<void> {
  await mkdir(CACHE, { recursive: true });
  const draft = await mkdtemp(join(CACHE, "types-"));
  try {
    await emit(draft);
    const { files, faults } = await reach(draft);
    for (const [file, text] of files) await publish(join(TYPES, file), text);
    for (const file of await readdir(TYPES, { recursive: true })) {
      if (file.endsWith(".d.ts") && !files.has(file)) await rm(join(TYPES, file), { force: true });
    }
    if (faults.length > 0) throw new Error(faults.join("\n"));
  } finally {
    await rm(draft, { recursive: true });
  }
}

/** Checking types is the linter's job, so errors here show only as files that are missing. */
async function emit(outDir: string): Promise<void> {
  const project = join(outDir, "tsconfig.json");
  const options = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const config = {
    extends: join(ROOT, "tsconfig.json"),
    compilerOptions: { ...options, stripInternal: true, outDir, rootDir: SOURCES },
    include: ENTRIES.map(({ source }) => source),
    exclude: [],
  };
  await writeFile(project, JSON.stringify(config));
  spawnSync(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc"), "-p", project], {
    stdio: "inherit",
  });
}

async function reach(draft: string) {
  const files = new Map<string, string>();
  const faults: string[] = [];
  const wanted = new Set(ENTRIES.map(({ types }) => join(types)));
  for (const file of wanted) {
    const text = await readFile(join(draft, file), "utf8")
      .catch(() => readFile(join(SOURCES, file), "utf8"))
      .catch(() => void faults.push(`${file} was not made`));
    if (text === undefined) continue;
    files.set(file, text);
    for (const [, from = ""] of text.replace(COMMENT, "").matchAll(IMPORT)) {
      if (from.startsWith(".")) wanted.add(join(dirname(file), from.replace(/\.js$/, ".d.ts")));
      else if (![...PEERS, WORKERS_RUNTIME].some((peer) => `${from}/`.startsWith(`${peer}/`)))
        faults.push(`${file} needs "${from}", not a peer`);
    }
  }
  return { files, faults };
}
