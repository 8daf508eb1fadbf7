// chatplan/server: the plan in the app's own backend.

import { engines } from "./engine.js";
import { type StoreOptions, serveStore } from "./server.js";
import type { PlanServer } from "./types.js";

export { ChatplanError } from "../model/error.js";
export type { Role } from "../model/types.js";
export type { Lease, LeaseStore, PlanStore, StoreChange, StoreRecord } from "./store.js";
export {
  type PostgresDriver,
  type PostgresOptions,
  postgresStore,
} from "./stores/postgres.js";
export { type SqliteDriver, sqliteStore } from "./stores/sqlite.js";
export { SQLITE_SCHEMA } from "./stores/sqlite-tables.js";
export { type StoreTest, storeTests } from "./stores/suite.js";
export type { Authorize, PlanServer, ServerPlan } from "./types.js";

export type PlanServerOptions = StoreOptions;

/** Does no I/O until it is used, and needs no closing. Any number of processes may share the store. */
export function createPlanServer(options: PlanServerOptions): PlanServer {
  return serveStore(options, engines);
}
export { POSTGRES_SCHEMA } from "../generated/schema.js";
