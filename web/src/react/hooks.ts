"use client";

import { useMemo, useSyncExternalStore } from "react";
import type { Plan, PlanStatus, Snapshot } from "../model/types.js";

/** A plan's snapshot, with its status beside it. */
export interface PlanState extends Snapshot {
  readonly status: PlanStatus;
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
  return useMemo(() => ({ ...snapshot, status }), [snapshot, status]);
}
