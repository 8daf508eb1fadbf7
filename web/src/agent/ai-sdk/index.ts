export type { Check } from "../turn/check.js";
export type { Reconcile, TurnOptions } from "../turn/options.js";
export { describePlanPart, isPlanPart, withoutPlanParts } from "./describe.js";
export { guardTools } from "./guard-tools.js";
export { planTools, repairPlanCall } from "./plan-tools.js";
export { planTurn } from "./plan-turn.js";
export type { PlanStreamOptions } from "./stream-options.js";
export { type PlanTransportOptions, planTransport } from "./transport.js";
export type { PlanTurnOptions, TurnSettings } from "./turn-stream.js";
