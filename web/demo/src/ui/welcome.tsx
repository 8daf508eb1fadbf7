import { settings } from "../agent/settings.js";
import { reviewFirst } from "../chat/drafts.js";
import type { Session } from "../chat/session.js";
import { useStore } from "../store.js";
import { STORIES } from "../tour/stories.js";
import { Icon } from "./icons.js";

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
      <div className="suggestions">
        {STORIES.map(({ prompt, shows, review }) => (
          <button
            key={prompt}
            type="button"
            onClick={() => session.send(prompt, { review: review || reviewFirst.get() })}
          >
            <span>
              {prompt} {(scripted || review) && <small>{shows}</small>}
            </span>
            <Icon name="chevron" />
          </button>
        ))}
      </div>
      {scripted && (
        <p className="hint">
          This tour is scripted: there is no model, and its work is pretend. Its tool calls are real, and so
          are its reactions to your edits. To use a model, choose one at the top of the page.
        </p>
      )}
    </div>
  );
}
