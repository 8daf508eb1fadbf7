"use client";

import { useMemo, useSyncExternalStore } from "react";
import type { Plan, PlanStatus, Removed, Snapshot } from "../model/types.js";

/** A plan's snapshot, with its status and its dropped steps beside it. */
export interface PlanState extends Snapshot {
  readonly status: PlanStatus;
  readonly dropped: readonly Removed[];
}

const EMPTY: Snapshot = { revision: 0, groups: [], todos: [] };
const UNLOADED: PlanStatus = {
  loaded: false,
  activity: "idle",
  untold: 0,
  sync: "off",
  unsent: 0,
  refused: [],
};
const NONE: readonly Removed[] = [];

const none = () => NONE;
const empty = () => EMPTY;
const unloaded = () => UNLOADED;
const never = () => () => {};

/**
 * Renders again when the plan changes. On the server, during hydration and with no plan it gives an empty
 * plan that is not loaded.
 */
export function usePlan(plan: Plan | null | undefined): PlanState {
  const subscribe = plan?.subscribe ?? never;
  const snapshot = useSyncExternalStore(subscribe, plan?.snapshot ?? empty, empty);
  const status = useSyncExternalStore(subscribe, plan?.status ?? unloaded, unloaded);
  const dropped = useSyncExternalStore(subscribe, plan?.dropped ?? none, none);
  return useMemo(() => ({ ...snapshot, status, dropped }), [snapshot, status, dropped]);
}
