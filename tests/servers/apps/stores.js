// Each store of chatplan/server on its real driver, as an app would open it.

import { createRequire } from "node:module";
import { postgresStore, sqliteStore } from "../../../web/dist/server.js";

const driver = createRequire(new URL("../drivers/", import.meta.url));

function sqlite(db, durable) {
  db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = ${durable ? "FULL" : "NORMAL"}`);
  return { store: sqliteStore(db), driver: db, close: () => db.close() };
}

const postgres = (pool) => ({ store: postgresStore(pool), driver: pool, close: () => pool.end() });

/** `database` is a file's path or a URL. Commits outlive a killed process; `durable` also waits for the disk. */
export function openStore(kind, database, { durable = false } = {}) {
  if (kind === "better-sqlite3") return sqlite(new (driver(kind))(database), durable);
  if (kind === "node:sqlite") return sqlite(new (driver(kind).DatabaseSync)(database), durable);
  if (kind === "pg") return postgres(new (driver(kind).Pool)({ connectionString: database }));
  return postgres(driver("postgres").default(database));
}
