import { settings } from "../agent/settings.js";
import type { Session } from "../chat/session.js";
import { useStore } from "../store.js";
import { STORIES } from "../tour/stories.js";
import { Icon } from "./icons.js";

/** Under an answer they are `compact`, so that its words stay in view on a phone. */
export function Suggestions({ session, compact = false }: { session: Session; compact?: boolean }) {
  const scripted = !useStore(settings).chosen;
  return (
    <div className={compact ? "suggestions compact" : "suggestions"}>
      {STORIES.map(({ prompt, shows, review }) => (
        <button key={prompt} type="button" onClick={() => session.send(prompt, { review })}>
          <span>
            {prompt} {!compact && (scripted || review) && <small>{shows}</small>}
          </span>
          <Icon name="chevron" />
        </button>
      ))}
    </div>
  );
}
