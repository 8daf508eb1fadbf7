// The stored samples: what each kind of server wrote, in each format of the records.

import { join } from "node:path";
import { ROOT } from "../../support/site.js";
import type { Kind } from "./kinds.js";

/** Each sample's name, and the kinds that must open it. The first of them made it. */
export const SAMPLES = {
  worker: ["worker", "plan-objects"],
  "own-object": ["own-object"],
  sqlite: ["better-sqlite3", "node-sqlite"],
  postgres: ["pg", "postgres", "go-postgres"],
} satisfies Record<string, Kind[]>;

export const sampleFolder = (name: string, format: number) =>
  join(ROOT, `tests/servers/testdata/${name}-format-${format}`);
