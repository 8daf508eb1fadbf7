import { settings } from "../agent/settings.js";
import type { Session } from "../chat/session.js";
import { useStore } from "../store.js";
import { Suggestions } from "./suggestions.js";

export function Welcome({ session, guest }: { session: Session; guest: boolean }) {
  const scripted = !useStore(settings).chosen;
  if (guest) {
    return (
      <div className="welcome">
        <h2>A plan shared with you</h2>
        <p>
          Edit it in the Tasks panel, and the other browser sees it at once. The agent and its messages stay
          over there.
        </p>
        <p className="hint">If the panel stays empty, the plan has not been started yet, or was deleted.</p>
      </div>
    );
  }
  return (
    <div className="welcome">
      <h2>One live plan, for you and the agent</h2>
      <p>
        The agent lays out its work in the Tasks panel. Reword a step, remove one or have it ask first, and it
        follows.
      </p>
      <Suggestions session={session} />
      {scripted && (
        <p className="hint">
          This tour is scripted, and its work is pretend. To ask for anything else, choose a model at the top
          of the page.
        </p>
      )}
    </div>
  );
}
