export type { Check } from "../turn/check.js";
export type { Reconcile, TurnOptions } from "../turn/options.js";
export { isPlanMessage } from "./messages.js";
export { type PlanMiddlewareOptions, planMiddleware } from "./middleware.js";
