import type { Plan } from "chatplan";
import { TasksPanel } from "chatplan/react";
import { useEffect, useRef } from "react";
import type { Session } from "../chat/session.js";
import { type Edit, editsBetween } from "../edits.js";
import { tell } from "../notice.js";
import { TOOL_NAMES } from "../tour/tools.js";

/** The Tasks panel: beside the chat, or as a strip above the composer. */
export function Tasks({ session, guest, beside }: { session: Session; guest: boolean; beside: boolean }) {
  const lastEdited = useLastEdited(session.plan);
  return (
    <TasksPanel
      plan={session.plan}
      className={beside ? "tasks" : undefined}
      compact={!beside}
      steer
      toolNames={TOOL_NAMES}
      onContinue={({ reason, text }) => {
        if (guest)
          tell("The agent runs in the browser that shared this plan. Continue, pressed there, takes it up.");
        else void session.proceed(text, reason, lastEdited.get(reason) ?? []);
      }}
      onLink={({ title, url }) => {
        if (!url) tell(`An app would open ${title} here. The tour's files are pretend.`);
      }}
    />
  );
}

/**
 * For each kind of edit, the ids that its latest change was to. The panel's event names its subject only in words,
 * which are enough for a model but not for the tour.
 */
function useLastEdited(plan: Plan): ReadonlyMap<string, readonly string[]> {
  const lastEdited = useRef(new Map<Edit["kind"], string[]>()).current;
  useEffect(() => {
    let seen = plan.snapshot();
    return plan.subscribe(() => {
      const edits = editsBetween(seen, plan.snapshot());
      seen = plan.snapshot();
      for (const { kind } of edits) lastEdited.set(kind, []);
      for (const { kind, id } of edits) lastEdited.get(kind)?.push(id);
    });
  }, [plan, lastEdited]);
  return lastEdited;
}
