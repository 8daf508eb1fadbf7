import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, SOURCES } from "./files.js";

interface Manifest {
  exports: Record<string, string | { types: string; default: string }>;
  peerDependencies: Record<string, string>;
}

export interface Entry {
  /** It is built into `web/dist/<name>.js`. */
  name: string;
  source: string;
  /** Its declaration file, from `web/dist/types`. */
  types: string;
}

const manifest: Manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

/** The only packages that the built files may import. Everything else is bundled. */
export const PEERS = Object.keys(manifest.peerDependencies);

/** The module that Cloudflare's runtime gives to chatplan/cloudflare. */
export const WORKERS_RUNTIME = "cloudflare:workers";

/** What `exports` in package.json promises. */
export const ENTRIES: readonly Entry[] = Object.values(manifest.exports).flatMap((target) => {
  if (typeof target === "string") return [];
  const types = target.types.replace("./web/dist/types/", "");
  const source = join(SOURCES, types.replace(/\.d\.ts$/, ".ts"));
  const name = target.default.replace(/^.*\/|\.js$/g, "");
  return [{ name, types, source: existsSync(`${source}x`) ? `${source}x` : source }];
});
