// The engine's turn, with no framework. `runTurn` offers it to an app's own loop, and the adapters carry it out.

export { BRIDGE } from "../../generated/tools.js";
export { type ToolCall, wasStopped } from "./calls.js";
export type { Check } from "./check.js";
export type { Reconcile, TurnOptions } from "./options.js";
export { type RunTurnOptions, runTurn, type Step, type Work } from "./run-turn.js";
