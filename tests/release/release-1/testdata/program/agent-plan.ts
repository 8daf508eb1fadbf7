// A program written against release 1, which implements its interfaces. It is compiled, never run.
// Do not change it to fit a later release.

import type { ChatTransport, UIMessage } from "ai";
import type { Activity, AgentPlan, Brief, Result, UserEdits } from "chatplan";
import { planTools, planTransport } from "chatplan/ai-sdk";
import { remotePlan } from "chatplan/remote";

const done: Result = { ok: true, text: "", hints: [] };

class OwnPlan implements AgentPlan {
  constructor(readonly chatId: string) {}

  async call(tool: string, _args?: unknown, _options?: { callId?: string }): Promise<Result> {
    return { ok: false, text: tool, error: { code: "unknown_tool", message: tool } };
  }
  async brief(): Promise<Brief> {
    return { text: "", open: 0, actionable: false };
  }
  async beginTurn(_key: string): Promise<Result> {
    return done;
  }
  async checkpoint(_key: string): Promise<Result> {
    return done;
  }
  async rewind(_key: string): Promise<Result> {
    return done;
  }
  setActivity(_activity: Activity): void {}
}

const succeed = async () => done;
export const edits: UserEdits = { add: succeed, update: succeed, move: succeed, remove: succeed, restore: succeed };

export const tools = planTools(new OwnPlan("chat"));

export const transport = (inner: ChatTransport<UIMessage>) =>
  planTransport(inner, { get: (chatId) => new OwnPlan(chatId) });

export const logged: AgentPlan = { ...remotePlan({ url: "", chatId: "chat", token: "" }), call: succeed };
