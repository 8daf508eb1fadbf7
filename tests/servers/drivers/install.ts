// Installs a Node that has node:sqlite, and with `all` the other database drivers too, once:
// tsx tests/servers/drivers/install.ts [all]

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

// Node has a folder of its own, or better-sqlite3 would be compiled for it.
const folders = [join(import.meta.dirname, "node")];
if (process.argv.includes("all")) folders.push(import.meta.dirname);

for (const folder of folders) {
  const lock = readFileSync(join(folder, "package-lock.json"), "utf8");
  const done = join(folder, "node_modules/.installed");
  if (existsSync(done) && readFileSync(done, "utf8") === lock) continue;
  execFileSync("npm", ["ci", "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"], {
    cwd: folder,
    // Where no binary can be fetched, this compiles SQLite in a quarter of the time.
    env: { ...process.env, CFLAGS: "-O0", CXXFLAGS: "-O0" },
    stdio: "inherit",
  });
  writeFileSync(done, lock);
}
