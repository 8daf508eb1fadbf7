import type { PlanStatus } from "../model/types.js";
import type { Session } from "./session.js";

/** Changes are usually sent at once. They are mentioned only when they have waited this long. */
const PATIENCE_MS = 3000;

const timers = new WeakMap<Session, ReturnType<typeof setTimeout>>();

const inTrouble = (sync: string | undefined) => sync && !["off", "connecting", "live"].includes(sync);

/** Sets `session.connection` so that it does not flicker, with each change sent or each try to reconnect. */
export function followConnection(session: Session, { sync, unsent }: PlanStatus): void {
  if (inTrouble(sync)) session.connection = sync;
  else if (sync === "connecting" && inTrouble(session.connection)) return;
  else if (unsent === 0) session.connection = undefined;
  else if (session.connection) session.connection = sync;

  if (session.connection || unsent === 0) {
    clearTimeout(timers.get(session));
    timers.delete(session);
  } else if (!timers.has(session)) {
    const mention = () => {
      session.connection = sync;
      session.refresh();
    };
    timers.set(session, setTimeout(mention, PATIENCE_MS));
  }
}
