import { useEffect, useState } from "react";
import { SILENCE_MINUTES } from "../agent/failures.js";
import { settings } from "../agent/settings.js";
import type { Message } from "../chat/conversations.js";
import type { Session } from "../chat/session.js";
import { useStore } from "../store.js";
import { Icon } from "./icons.js";

/** After this long with nothing new, the user is told what the page is waiting for. */
const QUIET_MS = 20_000;

/** What stands under the last message: a sign of work, or the ways to go on. */
export function AnswerEnd({ session, last }: { session: Session; last?: Message }) {
  const running = useStore(session.running);
  const elsewhere = useStore(session.lock.elsewhere);
  const failure = useStore(session.failure);
  if (running) return <Working last={last} />;
  if (elsewhere) return <div className="pulse" role="img" aria-label="Working in another tab" />;
  if (failure) {
    return (
      <div className="notice failure stacked">
        <p role="alert">{failure}</p>
        <button type="button" className="button" onClick={() => session.retry()}>
          Try again
        </button>
      </div>
    );
  }
  return (
    <button type="button" className="button quiet again" onClick={() => session.regenerate()}>
      <Icon name="regenerate" /> Regenerate
    </button>
  );
}

function Working({ last }: { last?: Message }) {
  const { chosen } = useStore(settings);
  const [quietAt, setQuietAt] = useState<Message>();
  useEffect(() => {
    const timer = setTimeout(() => setQuietAt(last), QUIET_MS);
    return () => clearTimeout(timer);
  }, [last]);
  return (
    <div className="working">
      <div className="pulse" role="img" aria-label="Working" />
      <p className="hint" role="status">
        {chosen &&
          quietAt === last &&
          `Still waiting for ${new URL(chosen.address).host}. Press Stop to give up, or the demo will after ${SILENCE_MINUTES} minutes of silence.`}
      </p>
    </div>
  );
}
