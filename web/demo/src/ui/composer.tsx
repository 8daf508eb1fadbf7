import type { SyntheticEvent } from "react";
import { settings } from "../agent/settings.js";
import { changeDrafts, draftsOf, reviewFirst } from "../chat/drafts.js";
import type { Session } from "../chat/session.js";
import { useStore } from "../store.js";
import { atWork, PACES, pace, toPace } from "../tour/pace.js";
import { IconButton } from "./icons.js";
import { MessageBox } from "./message-box.js";

export function Composer({ session }: { session: Session }) {
  const drafts = draftsOf(session.id);
  const draft = useStore(drafts)?.message ?? "";
  const setDraft = (message: string) => changeDrafts(session.id, { message });
  const running = useStore(session.running);
  const elsewhere = useStore(session.lock.elsewhere);
  const scripted = !useStore(settings).chosen;
  const review = useStore(reviewFirst);
  const send = async (event: SyntheticEvent) => {
    event.preventDefault();
    if (running || elsewhere || !draft.trim()) return;
    setDraft("");
    if (!(await session.send(draft.trim()))) setDraft(draft + (drafts.get()?.message ?? ""));
  };
  return (
    <form className="composer" onSubmit={send}>
      <MessageBox
        aria-label="Message"
        placeholder={scripted ? "The tour knows only its suggestions" : "Ask for something"}
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
      />
      {elsewhere ? (
        <p className="composer-row hint" role="status">
          The agent is working on this chat in another tab. You can edit the plan here, and send once it
          stops.
        </p>
      ) : (
        <div className="composer-row">
          {scripted && <TourControls chatId={session.id} running={running} />}
          {!running && (
            <label className="check review" title="Nothing starts until you approve the plan">
              <input
                type="checkbox"
                checked={review}
                onChange={({ target }) => reviewFirst.set(target.checked)}
              />
              Review first
            </label>
          )}
          <IconButton
            className="send"
            icon={running ? "stop" : "send"}
            label={running ? "Stop" : "Send"}
            aria-disabled={!running && !draft.trim()}
            onClick={running ? () => session.stop() : send}
          />
        </div>
      )}
    </form>
  );
}

function TourControls({ chatId, running }: { chatId: string; running: boolean }) {
  const current = useStore(pace);
  const finishStep = useStore(atWork).find((step) => step.chatId === chatId)?.finish;
  return (
    <>
      <label className="pace">
        <span className="roomy">Tour pace</span>
        <select value={current} onChange={(event) => pace.set(toPace(event.target.value))}>
          {Object.entries(PACES).map(([name, { label }]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {running && current === "manual" && (
        <button
          type="button"
          className="button"
          data-repeats
          aria-disabled={!finishStep}
          onClick={finishStep}
        >
          Next step
        </button>
      )}
    </>
  );
}
