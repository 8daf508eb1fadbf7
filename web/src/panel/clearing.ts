// Making room in a plan by clearing what is finished.

import type { Snapshot } from "../model/types.js";
import { attempt } from "./failures.js";
import type { Session } from "./session.js";

export const hasFinished = ({ groups, todos }: Snapshot): boolean =>
  [groups, todos].some((entries) => entries.some(({ status, held }) => status === "done" && !held));

/** It asks first, since what goes at once comes back only one by one. The focus goes to the harmless answer. */
export async function askToClear(session: Session): Promise<void> {
  const { host, text } = session;
  session.notify({ text: text.clearQuestion, clearing: "question" });
  await host.updateComplete;
  host.root.querySelector<HTMLElement>("[name=clear-now]+button")?.focus();
}

export function clearFinished(session: Session): void {
  session.notify(undefined);
  session.enqueue(async () => {
    if (await attempt(session, session.plan.user.clearFinished()))
      session.notify({ text: session.text.cleared });
  });
}
