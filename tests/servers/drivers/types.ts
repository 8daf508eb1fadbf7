// It only has to compile.

import { DatabaseSync } from "node:sqlite";
import Database from "better-sqlite3";
import { Client, Pool } from "pg";
import postgres from "postgres";
import { postgresStore, sqliteStore } from "../../../web/dist/types/server/index.js";

sqliteStore(new Database());
sqliteStore(new DatabaseSync(":memory:"));
postgresStore(new Pool());
postgresStore(new Client());
postgresStore(postgres());

// @ts-expect-error A store takes a handle, and no address.
postgresStore("postgres://localhost/app");
// @ts-expect-error
sqliteStore(new Pool());
