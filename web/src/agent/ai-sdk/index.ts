export type { Check } from "../turn/check.js";
export type { Reconcile, TurnOptions } from "../turn/options.js";
export { describePlanPart, isPlanPart } from "./describe.js";
export { guardTools } from "./guard-tools.js";
export { planTools, repairPlanCall } from "./plan-tools.js";
export { type PlanTurnOptions, planTurn, type TurnSettings } from "./plan-turn.js";
export { type PlanTransportOptions, planTransport } from "./transport.js";
