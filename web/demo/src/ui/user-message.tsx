import type { SubmitEvent } from "react";
import { type Message, textOf } from "../chat/conversations.js";
import { changeDrafts, draftsOf } from "../chat/drafts.js";
import type { Session } from "../chat/session.js";
import { useStore } from "../store.js";
import { Icon, IconButton } from "./icons.js";
import { MessageBox } from "./message-box.js";

interface Props {
  message: Message;
  session: Session;
  editable: boolean;
}

export function UserMessage({ message, session, editable }: Props) {
  const edit = useStore(draftsOf(session.id))?.edit;
  const draft = edit?.id === message.id ? edit.text : undefined;
  const setDraft = (text?: string) =>
    changeDrafts(session.id, { edit: text === undefined ? undefined : { id: message.id, text } });
  if (message.metadata?.reason) {
    return (
      <p className="event" dir="auto">
        <Icon name="list" /> {textOf(message)}
      </p>
    );
  }
  if (draft === undefined) {
    return (
      <div className="asked">
        {editable && (
          <IconButton icon="edit" label="Edit message" onClick={() => setDraft(textOf(message))} />
        )}
        <p dir="auto">{textOf(message)}</p>
      </div>
    );
  }
  const resend = async (event: SubmitEvent) => {
    event.preventDefault();
    if (!editable || !draft.trim()) return;
    setDraft(undefined);
    if (!(await session.edit(message, draft.trim()))) setDraft(draft);
  };
  return (
    <form
      className="composer"
      onSubmit={resend}
      onKeyUp={(event) => event.key === "Escape" && setDraft(undefined)}
    >
      <MessageBox
        autoFocus
        aria-label="Edited message"
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
      />
      <div className="composer-row">
        <small>The agent's work goes back to here. Your edits stay.</small>
        <button type="button" className="button quiet" onClick={() => setDraft(undefined)}>
          Cancel
        </button>
        <button type="submit" className="button primary" disabled={!editable || !draft.trim()}>
          Resend
        </button>
      </div>
    </form>
  );
}
