import { TasksPanel } from "chatplan/react";
import type { Session } from "../chat/session.js";
import { tell } from "../notice.js";
import { TOOL_NAMES } from "../tour/tools.js";

/** The Tasks panel: beside the chat, or as a strip above the composer. */
export function Tasks({ session, guest, beside }: { session: Session; guest: boolean; beside: boolean }) {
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
        else void session.proceed(text, reason);
      }}
      onLink={({ title, url }) => {
        if (!url) tell(`An app would open ${title} here. The tour's files are pretend.`);
      }}
    />
  );
}
