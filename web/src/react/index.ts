"use client";

export type { PanelChat } from "./chat.js";
export { type PlanState, usePlan } from "./hooks.js";
export { TasksPanel, type TasksPanelProps } from "./tasks-panel.js";
