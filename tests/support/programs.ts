// Finds the programs that only the tests of `make test-all` use.

import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { findOnPath } from "./chromium.js";

const FIREFOX_ON_MACOS = "/Applications/Firefox.app/Contents/MacOS/firefox";
/** Debian keeps PostgreSQL's server off `PATH`, in a folder for each version. */
const POSTGRES_ON_DEBIAN = "/usr/lib/postgresql";

export const installedFirefox = (): string | undefined =>
  process.env.FIREFOX || findOnPath(["firefox-esr", "firefox"]) || [FIREFOX_ON_MACOS].find(existsSync);

/** The folder that holds `initdb`, `postgres` and `psql`. */
export function installedPostgres(): string | undefined {
  const versions = existsSync(POSTGRES_ON_DEBIAN) ? readdirSync(POSTGRES_ON_DEBIAN) : [];
  const initdb =
    findOnPath(["initdb"]) ??
    versions.map((version) => join(POSTGRES_ON_DEBIAN, version, "bin/initdb")).findLast(existsSync);
  return initdb && dirname(realpathSync(initdb));
}

/** Debian keeps it in a folder that is only on root's `PATH`. */
export const installedPgBouncer = (): string | undefined =>
  findOnPath(["pgbouncer"]) ?? ["/usr/sbin/pgbouncer"].find(existsSync);
