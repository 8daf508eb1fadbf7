export { ChatplanError, type ErrorCode } from "./model/error.js";
export { type Summary, summarize } from "./model/summary.js";
export type * from "./model/types.js";
export type { PlansOptions } from "./plans/options.js";
export { createPlans } from "./plans/plans.js";
export { indexedDbStorage } from "./storage/indexeddb.js";
export { memoryStorage } from "./storage/memory.js";
export type { IndexedDbOptions, PlanStorage } from "./storage/options.js";
export type { SyncOptions } from "./sync/options.js";
