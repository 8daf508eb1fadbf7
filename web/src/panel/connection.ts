import type { PlanStatus } from "../model/types.js";
import type { PanelStrings } from "./locales/en.js";
import type { Session } from "./session.js";

const inTrouble = (sync: string | undefined) => sync && !["off", "connecting", "live"].includes(sync);

/** Sets `session.connection` so that it does not flicker, with each change sent or each try to reconnect. */
export function followConnection(session: Session, { sync, overdue }: PlanStatus): void {
  const isRetrying = sync === "connecting" && inTrouble(session.connection);
  if (!isRetrying) session.connection = inTrouble(sync) || overdue ? sync : undefined;
}

/** An agent on this device needs no server to hear of a change. */
export function overdueWords({ overdue, agentHere }: PlanStatus, text: PanelStrings): string | undefined {
  if (!overdue) return undefined;
  return agentHere ? text.overdue : `${text.overdue} ${text.overdueAgent}`;
}
