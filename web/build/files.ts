import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SOURCES = join(ROOT, "web/src");
export const ENGINE = join(ROOT, "host/internal/binary/plan.wasm");
export const DIST = join(ROOT, "web/dist");
export const CACHE = join(ROOT, ".cache");

/** Replaces a file in one step, so that a server or another build never reads half of it. */
export async function publish(path: string, contents: string | Uint8Array): Promise<void> {
  const old = await readFile(path).catch(() => undefined);
  if (old?.equals(Buffer.from(contents))) return;
  await mkdir(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  await writeFile(draft, contents);
  await rename(draft, path);
}
