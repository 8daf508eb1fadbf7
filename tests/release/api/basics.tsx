// Uses the types of the plan, the tools, the transport and the panel. It is compiled, never run.

import type { ChatTransport, ToolSet, UIMessage } from "ai";
import type * as core from "chatplan";
import { ChatplanError, createPlans, indexedDbStorage, memoryStorage } from "chatplan";
import { type PlanTransportOptions, planTools, planTransport, repairPlanCall } from "chatplan/ai-sdk";
import type { ChatplanPanel, PanelStrings } from "chatplan/panel";
import { type PlanState, TasksPanel, type TasksPanelProps, usePlan } from "chatplan/react";
import { type RemoteOptions, type Role, remotePlan, signToken, type TokenOptions } from "chatplan/remote";
import { type Dialect, instructions, type ToolDefinition, toolDefinitions } from "chatplan/tools";

declare function is<T>(...values: T[]): void;
declare function some<T>(): T;

export async function allPlans() {
  const database: core.IndexedDbOptions = { name: "n", durability: some<"strict" | "relaxed">() };
  const sync: core.SyncOptions = {
    url: some<string | URL>(),
    token: some<(id: string) => string | Promise<string>>(),
  };
  is<core.PlanStorage>(indexedDbStorage(), indexedDbStorage(database), memoryStorage());
  is<core.PlansOptions>({}, { wasm: some<string | URL | ArrayBuffer | Uint8Array | WebAssembly.Module>() });
  const plans: core.Plans = some<boolean>() ? createPlans() : createPlans({ storage: memoryStorage(), sync });

  for (const row of (await plans.list()) satisfies core.PlanSummary[]) {
    is<{ chatId: string; done: number; total: number; updatedAt: string }>(row);
    is<string | undefined>(row.current);
  }
  is<() => void>(plans.subscribe(() => {}));
  is<Promise<void>>(plans.delete("c"), plans.clear(), plans.preload(), plans.close());
  is<core.Plan>(plans.get("c"));
}

export async function calls(plan: core.Plan) {
  const agent: core.AgentPlan = plan;
  const user: core.UserEdits = plan.user;
  is<Promise<core.Result>>(
    agent.call("t"),
    agent.call("t", some<unknown>(), { callId: "c" }),
    agent.beginTurn("k"),
    agent.checkpoint("k"),
    agent.rewind("k"),
    user.add({ title: "t" }),
    user.add({ title: "t", note: "n" }),
    user.update("i", {}),
    user.update("i", { title: "t", note: "n", status: some<"done" | "pending">() }),
    user.move("i"),
    user.move("i", { before: "b" }),
    user.remove("i"),
    user.restore("i"),
    plan.fork("c"),
    plan.fork("c", { checkpoint: "k" }),
    plan.import(some<string | ArrayBuffer | Uint8Array>()),
  );
  is<string>(agent.chatId, await plan.export(some<"json" | "markdown">()));
  is<{ text: string; open: number; actionable: boolean }>((await agent.brief()) satisfies core.Brief);
  is<Promise<void>>(plan.ready(), plan.dismissRefused());
  is<() => void>(plan.subscribe(() => {}));
  agent.setActivity(some<"working" | "waiting" | "idle">() satisfies core.Activity);
}

export function answers(result: core.Result, error: unknown) {
  is<string>(result.text);
  if (result.ok) {
    is<core.Item | undefined>(result.item);
    for (const hint of result.hints satisfies readonly core.Hint[])
      is<[core.HintCode, string?]>([hint.code, hint.id]);
  } else {
    const refusal: core.Refusal = result.error;
    is<[core.RefusalCode, string, string?]>([refusal.code, refusal.message, refusal.field]);
  }
  if (error instanceof ChatplanError) is<[core.ErrorCode, Error]>([error.code, error]);
}

export function state(plan: core.Plan) {
  const snapshot: core.Snapshot = plan.snapshot();
  is<number>(snapshot.revision);
  for (const group of snapshot.groups satisfies readonly core.Group[]) {
    is<{ id: string; title: string; status: "pending" | "active" | "done"; todos: readonly core.Item[] }>(
      group,
    );
  }
  for (const item of snapshot.todos) {
    is<{ id: string; title: string; origin: "agent" | "user"; createdAt: string; updatedAt: string }>(item);
    is<"pending" | "in_progress" | "done">(item.status satisfies core.ItemStatus);
    is<[string?, string?, true?]>([item.note, item.agentNote, item.blocked]);
  }
  for (const removed of plan.removed() satisfies readonly core.Removed[]) {
    is<[string, string, string?, (readonly core.Item[])?]>([
      removed.id,
      removed.title,
      removed.group,
      removed.todos,
    ]);
  }
  const status: core.PlanStatus = plan.status();
  is<{ loaded: boolean; activity: core.Activity; untold: number; sync: core.SyncState; unsent: number }>(
    status,
  );
  is<core.SyncState>("off", "connecting", "live", "offline", "denied", "deleted", "outdated");
  is<ChatplanError | undefined>(status.error);
  for (const change of status.refused satisfies readonly core.RefusedChange[]) {
    is<[core.RefusalCode, string, string?, string?]>([change.code, change.message, change.id, change.title]);
  }
}

export async function agents(plans: core.Plans) {
  is<Dialect>("plain", "openai-strict", "gemini");
  is<string>(instructions(), instructions({ locale: "es" }));
  is<{ name: string; description: string; parameters: object }[]>(
    toolDefinitions() satisfies ToolDefinition[],
    toolDefinitions({ locale: "es", dialect: "gemini" }),
  );
  const token: TokenOptions = { secret: "s", chat: "c", roles: ["agent", "user", "read"] satisfies Role[] };
  const options: RemoteOptions = { url: some<string | URL>(), chatId: "c", token: await signToken(token) };
  const remote = remotePlan({
    ...options,
    token: () => signToken({ ...token, ttlSeconds: 1 }),
    fetch,
    timeoutMs: 1,
  });

  is<ToolSet>(planTools(), planTools(remote), planTools(plans.get("c"), { locale: "es" }));
  is<{ input: string } | null>(await repairPlanCall({ toolCall: { toolName: "t", input: "" }, tools: {} }));
  const inner = some<ChatTransport<UIMessage>>();
  const limits: PlanTransportOptions = { maxSteps: 1, reconcile: false };
  is<ChatTransport<UIMessage>>(
    planTransport(inner, plans),
    planTransport(inner, { get: () => remote }, limits),
  );
}

export function Panel({ plan }: { plan: core.Plan | null | undefined }) {
  const strings: Partial<PanelStrings> = { heading: "h", progress: (done, total) => `${done + total}` };
  const element: ChatplanPanel = document.createElement("chatplan-panel");
  [element.plan, element.strings] = [plan, strings];
  element.compact = element.readonly = element.hideEmpty = true;
  is<Promise<boolean>>(element.updateComplete);
  is<core.Snapshot & { status: core.PlanStatus }>(usePlan(plan) satisfies PlanState);
  const props: TasksPanelProps = {
    plan,
    strings,
    compact: true,
    readonly: true,
    hideEmpty: true,
    lang: "es",
  };
  return <TasksPanel {...props} ref={some<React.Ref<ChatplanPanel>>()} />;
}
