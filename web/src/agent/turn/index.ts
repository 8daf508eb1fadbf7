// A turn's policy, with no framework: when it begins, what the model is told, whether it is asked again, and
// which of the app's calls may run. `runTurn` offers it to an app's own loop, and the adapters carry it out.

export type { Reconcile, TurnOptions } from "./options.js";
export type { ToolCall, Work } from "./response.js";
export { type RunTurnOptions, runTurn, type Step } from "./run-turn.js";
