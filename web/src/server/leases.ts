// What a chat's agents are doing, as "Activity" in docs/sync-protocol.md has it. Nothing here needs a timer.

import { isActivity, LEASE_MS, type Report, WAITING_MS } from "../model/activity.js";
import type { Activity } from "../model/types.js";
import { unreadable } from "./failures.js";
import type { Lease, LeaseStore } from "./store.js";

const MAX_LEASES = 100;
const MAX_REPORT = 1024;
const MAX_AGENT_NAME = 64;

/** Starts, renews or ends one agent's lease. */
export interface LeaseReport extends Report {
  readonly ttl?: number;
  readonly n?: number;
}

export const isReport = (frame: string): boolean => frame.startsWith('{"type":"activity"');

export function readReport(frame: string): LeaseReport {
  if (frame.length > MAX_REPORT) throw unreadable("a report of activity holds at most 1 KiB");
  const { activity, agent, ttl, n } = parseObject(frame);
  if (!isActivity(activity)) throw unreadable('its activity is not "working", "waiting" or "idle"');
  if (agent !== undefined && !isAgentName(agent)) throw unreadable("its agent is not 1 to 64 characters");
  if (ttl !== undefined && !(isInteger(ttl) && ttl > 0))
    throw unreadable("its ttl is not a positive integer");
  if (n !== undefined && !isInteger(n)) throw unreadable("its n is not an integer");
  return { activity, agent, ttl, n };
}

function parseObject(frame: string): Record<string, unknown> {
  try {
    return JSON.parse(frame);
  } catch {
    throw unreadable("it is not JSON");
  }
}

const isInteger = (value: unknown): value is number => Number.isSafeInteger(value);

const isAgentName = (value: unknown): value is string =>
  typeof value === "string" && value !== "" && [...value].length <= MAX_AGENT_NAME;

/** Stores a report, removes what has lapsed, and gives the leases that then run. */
export async function applyReport(store: LeaseStore, chat: string, report: LeaseReport): Promise<Lease[]> {
  const { activity, agent = "", ttl } = report;
  const now = Date.now();
  const stored = await store.list(chat);
  const kept = stored
    .filter((lease) => lease.agent !== agent && lease.expires > now)
    .sort((a, b) => b.expires - a.expires);
  if (activity !== "idle") {
    const lasts = activity === "waiting" && ttl ? Math.min(ttl, WAITING_MS) : LEASE_MS;
    const lease = { agent, activity, expires: now + lasts };
    kept.splice(MAX_LEASES - 1, kept.length, lease);
    await store.put(chat, lease);
  }
  for (const { agent } of stored) {
    if (!kept.some((lease) => lease.agent === agent)) await store.remove(chat, agent);
  }
  return kept;
}

/** The one activity that clients hear for the chat. */
export function summarizeLeases(leases: readonly Lease[]): {
  activity: Activity;
  ttl?: number;
  waiting?: true;
} {
  const now = Date.now();
  const left = (activity: Activity) =>
    Math.max(0, ...leases.filter((lease) => lease.activity === activity).map(({ expires }) => expires - now));
  const [working, waiting] = [left("working"), left("waiting")];
  if (working > 0) return { activity: "working", ttl: working, ...(waiting > 0 && { waiting: true }) };
  return waiting > 0 ? { activity: "waiting", ttl: waiting } : { activity: "idle" };
}

export const activityFrame = (leases: readonly Lease[], n?: number): string =>
  JSON.stringify({ type: "activity", ...summarizeLeases(leases), n });

/** For a store that keeps none. */
export function memoryLeases(): LeaseStore {
  const chats = new Map<string, Lease[]>();
  const others = (chat: string, agent: string) =>
    chats.get(chat)?.filter((held) => held.agent !== agent) ?? [];
  return {
    list: async (chat) => chats.get(chat) ?? [],
    put: async (chat, lease) => void chats.set(chat, [...others(chat, lease.agent), lease]),
    async remove(chat, agent) {
      const left = others(chat, agent);
      if (left.length > 0) chats.set(chat, left);
      else chats.delete(chat);
    },
  };
}
