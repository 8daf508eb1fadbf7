// Uses the types of steering, turns and servers. It is compiled, never run. The entries for Cloudflare, AG-UI
// and LangChain need those frameworks' types, and so are compiled with their examples.

import type { ModelMessage, ToolSet, UIMessage } from "ai";
import type * as core from "chatplan";
import { createPlans, summarize } from "chatplan";
import * as sdk from "chatplan/ai-sdk";
import type { ContinueDetail, LinkDetail } from "chatplan/panel";
import { TasksPanel } from "chatplan/react";
import { type PlanState, usePlan } from "chatplan/react/hooks";
import { remotePlan, signToken } from "chatplan/remote";
import * as server from "chatplan/server";
import { type RunTurnOptions, runTurn, type Step, type ToolCall, type Work } from "chatplan/turn";

declare function is<T>(...values: T[]): void;
declare function some<T>(): T;

export async function agents(plan: core.AgentPlan) {
  const named: core.NamedAgentPlan = plan.agent("n");
  is<Promise<core.Result>>(
    plan.news(),
    plan.news({ callId: "c" }),
    plan.mayWork(),
    plan.attach({ title: "t" }),
    plan.attach({ title: "t", url: "u" }, { to: "i" }),
    plan.beginTurn("k", { review: true }),
    named.call("t"),
    named.release(),
  );
  is<core.Brief>(await plan.brief({ turn: true }));
  const token = await signToken({ secret: "s", chat: "c", roles: ["steer"] });
  is<core.AgentPlan>(
    some<core.Plan>(),
    some<server.ServerPlan>(),
    remotePlan({ url: "u", chatId: "c", token }),
  );
}

export function users(plan: core.Plan) {
  const [user, steer]: [core.UserEdits, core.Steering] = [plan.user, plan.steer];
  is<Promise<core.Result>>(
    user.paste("t"),
    user.undoPaste(["i"]),
    user.clearFinished(),
    steer.rename("i", "t"),
    steer.insert({ title: "t", after: "i" }),
    steer.move("i"),
    steer.move("i", { before: "b" }),
    steer.comment("i", "t"),
    steer.hold("i"),
    steer.approve("i"),
    steer.approve(),
  );
  is<Promise<void>>(plan.warm(), plan.dismissRefused(some<core.RefusedChange>()));
  createPlans({ sync: { url: "u", transport: some<"socket" | "http">() } });
  createPlans({ sync: { url: "u", token: () => null } });
}

export function state(item: core.Item, group: core.Group, status: core.PlanStatus, lost: core.RefusedChange) {
  is<string | undefined>(item.userNote, item.agent, status.awaiting, lost.note, lost.kept);
  is<string | undefined>(lost.lost?.title, lost.lost?.note, lost.lost?.userNote, lost.group, lost.after);
  is<boolean | undefined>(item.held, item.pinned, group.held, group.pinned);
  is<readonly { title: string; url?: string }[] | undefined>(item.links);
  is<[readonly core.Role[] | undefined, number | undefined]>([status.roles, status.cleared]);
  const summary: core.Summary = summarize(some<core.Snapshot>(), status);
  is<core.Summary["state"]>(
    "empty",
    "review",
    "approval",
    "waiting",
    "working",
    "paused",
    "next",
    "blocked",
    "done",
  );
  is<{ subject?: core.Item | core.Group; done: number; total: number }>(summary);
  is<readonly core.Item[]>(summary.active, summary.blocked);
}

export async function backend() {
  const leases: server.LeaseStore = {
    list: async () => [{ agent: "", activity: "working", expires: 1 } satisfies server.Lease],
    put: async (_chatId: string, _lease: server.Lease) => {},
    remove: async (_chatId: string, _agent: string) => {},
  };
  const own: server.PlanStore = {
    head: async () => undefined,
    load: async () => [{ key: "k", value: "v" } satisfies server.StoreRecord],
    save: async (_chatId, { oldHead, newHead, put, delete: keys }: server.StoreChange) =>
      oldHead !== newHead && put.length + keys.length > 0,
  };
  is<server.PlanStore>(
    { ...own, leases },
    {
      ...own,
      read: async (_chatId, keys) => keys.map((key) => ({ key, value: "v" })),
      keys: async () => ["k"],
    },
    server.sqliteStore(some<server.SqliteDriver>()),
    server.postgresStore(some<server.PostgresDriver>(), { notify: true } satisfies server.PostgresOptions),
  );
  const plans: server.PlanServer = server.createPlanServer({
    store: own,
    authorize: (async (_request: Request, _chatId: string) => ["user"] as const) satisfies server.Authorize,
    origins: ["https://example.com"],
    onUserEdit: (_chatId: string) => {},
    waitUntil: (_work: Promise<unknown>) => {},
    onError: (_error: server.ChatplanError) => {},
  } satisfies server.PlanServerOptions);
  const plan = plans.get("c");
  is<[core.Snapshot, string, Response]>([
    await plan.snapshot(),
    await plan.export("json"),
    await plans.fetch(some<Request>()),
  ]);
  is<Promise<core.Result>>(
    plan.user.add({ title: "t" }),
    plan.steer.approve(),
    plan.fork("c"),
    plan.import("f"),
  );
  is<Promise<void>>(plans.delete("c"));
  is<unknown>(server.POSTGRES_SCHEMA, server.SQLITE_SCHEMA, server.storeTests);
}

export async function turns(plan: core.AgentPlan, plans: core.Plans) {
  is<sdk.Reconcile>(true, false, "turn");
  is<sdk.TurnOptions>({ reconcile: ({ text }) => text === "" });
  const shared: sdk.TurnOptions = { maxSteps: 1, reconcile: "turn" };
  is<sdk.PlanTransportOptions>({ ...shared, review: true }, { review: () => true, turnKey: () => "k" });
  sdk.planTransport(some<Parameters<typeof sdk.planTransport>[0]>(), { get: async (id) => plans.get(id) });
  const options: sdk.PlanTurnOptions = {
    ...shared,
    messages: some<UIMessage[]>(),
    abortSignal: some<AbortSignal>(),
    review: true,
    convert: () => some<ModelMessage[]>(),
    onError: String,
  };
  is<ReadableStream>(sdk.planTurn(plan, options, (_turn: sdk.TurnSettings) => some<never>()));
  is<ToolSet>(sdk.guardTools(plan, some<ToolSet>()));
  is<boolean>(sdk.isPlanPart({ type: "t" }));
  is<string | undefined>(
    sdk.describePlanPart({ type: "t" }, { locale: "es", snapshot: some<core.Snapshot>() }),
  );

  const work: Work = { deploy: async () => "done" };
  const own: RunTurnOptions = {
    ...shared,
    key: "k",
    review: true,
    signal: some<AbortSignal>(),
    guarded: work,
    tools: work,
  };
  await runTurn(plan, own, async ({ notes, signal, run }: Step) => {
    is<[string[], AbortSignal, string[]]>([
      notes,
      signal,
      await run([{ name: "t", args: {} } satisfies ToolCall]),
    ]);
    return "";
  });
}

export function Panel({ plan }: { plan: core.Plan }) {
  const element = document.createElement("chatplan-panel");
  element.steer = true;
  element.addEventListener("chatplan-continue", ({ detail }) => is<ContinueDetail>(detail));
  element.addEventListener("chatplan-link", ({ detail }) => is<LinkDetail>(detail));
  is<ContinueDetail["reason"]>("continue", "approved", "answered", "added");
  is<PlanState>(usePlan(plan));
  return (
    <TasksPanel
      plan={plan}
      steer
      onContinue={({ text }) => is<string>(text)}
      onLink={(_link, event) => event.preventDefault()}
    >
      <span slot="actions" />
    </TasksPanel>
  );
}
