import { getToolName, isToolUIPart } from "ai";
import type { Plan } from "chatplan";
import { describePlanPart } from "chatplan/ai-sdk";
import { usePlan } from "chatplan/react";
import type { Message } from "../chat/conversations.js";
import { TOOL_NAMES } from "../tour/tools.js";
import { Icon } from "./icons.js";

/** A tool's call, or something that the plan told the model between two. */
export type Activity = Message["parts"][number];

/** One line for a run of calls, which opens to what the model sent and what it was told. */
export function ToolCalls({ parts, plan }: { parts: Activity[]; plan: Plan }) {
  const snapshot = usePlan(plan);
  const lineOf = (part: Activity) => describePlanPart(part, { snapshot });
  const changes = parts.filter((part) => isToolUIPart(part) && getToolName(part) !== "todo_list");
  const nameOf = (part: Activity) => (isToolUIPart(part) ? TOOL_NAMES[getToolName(part)] : undefined);
  const line =
    changes.map(lineOf).findLast(Boolean) ??
    changes.map(nameOf).findLast(Boolean) ??
    parts.map(lineOf).findLast(Boolean);
  return (
    <details className="aside">
      <summary>
        <Icon name="list" />
        <span className="ellipsis">{line ?? "Use a tool"}</span>
        <Icon name="chevron" />
      </summary>
      {parts.map((part, index) => (
        <pre key={index}>
          <b>{isToolUIPart(part) ? getToolName(part) : lineOf(part)}</b>{" "}
          {isToolUIPart(part) && JSON.stringify(part.input)}
          <samp>{toldBy(part)}</samp>
        </pre>
      ))}
    </details>
  );
}

function toldBy(part: Activity): string {
  if (part.type === "text") return part.text;
  if (part.type === "steering-message") return part.parts.map(toldBy).join("\n");
  if (!isToolUIPart(part)) return "";
  if (part.output === undefined) return part.errorText ?? "No result yet.";
  return typeof part.output === "string" ? part.output : JSON.stringify(part.output);
}
