import type { PlanSummary } from "chatplan";
import { useEffect, useMemo, useState } from "react";
import { type Conversation, conversations, titleOf } from "../chat/conversations.js";
import { deleteChat } from "../chat/deletion.js";
import { linkTo, newChat, openChat } from "../chat/navigation.js";
import { report } from "../notice.js";
import { plans } from "../plans.js";
import { useStore } from "../store.js";
import { Dialog } from "./dialog.js";
import { Icon, IconButton } from "./icons.js";

export function ChatList({ onChoose }: { onChoose?: () => void }) {
  const chats = useStore(conversations);
  const open = useStore(openChat);
  const summaries = useSummaries();
  const [doomed, setDoomed] = useState<Conversation>();
  const start = () => newChat().then(onChoose, report("No chat could be started"));
  return (
    <nav className="chats" aria-label="Chats">
      <button type="button" className="button" onClick={start}>
        <Icon name="plus" /> New chat
      </button>
      <ul>
        {chats.map((chat) => (
          <li key={chat.id}>
            <a href={linkTo(chat.id)} aria-current={chat.id === open ? "page" : undefined} onClick={onChoose}>
              <span className="ellipsis" dir="auto">
                {titleOf(chat)}
              </span>
              <Progress plan={summaries.get(chat.id)} />
            </a>
            <IconButton icon="trash" label={`Delete ${titleOf(chat)}`} onClick={() => setDoomed(chat)} />
          </li>
        ))}
      </ul>
      {doomed && <ConfirmDelete chat={doomed} onClose={() => setDoomed(undefined)} />}
    </nav>
  );
}

/** Every plan's progress, live across tabs, without loading any plan or the engine. */
function useSummaries(): ReadonlyMap<string, PlanSummary> {
  const [summaries, setSummaries] = useState<PlanSummary[]>([]);
  useEffect(() => {
    const refresh = () => plans.list().then(setSummaries, report("The plans could not be listed"));
    void refresh();
    return plans.subscribe(refresh);
  }, []);
  return useMemo(() => new Map(summaries.map((plan) => [plan.chatId, plan])), [summaries]);
}

function Progress({ plan }: { plan?: PlanSummary }) {
  if (!plan?.total) return null;
  const { total, skipped = 0, dropped, current } = plan;
  const done = plan.done - skipped;
  const rest = ["done", skipped && `${skipped} skipped`, dropped && `${dropped} dropped`]
    .filter(Boolean)
    .join(" · ");
  return (
    <span className="progress">
      <progress value={done} max={total} aria-hidden="true" />
      <span className="ellipsis">
        {done}/{total} {current ? `· ${current}` : rest}
      </span>
    </span>
  );
}

function ConfirmDelete({ chat, onClose }: { chat: Conversation; onClose: () => void }) {
  const confirm = () => {
    onClose();
    deleteChat(chat.id).catch(report("The chat was not deleted"));
  };
  return (
    <Dialog title="Delete this chat?" onClose={onClose}>
      <p>
        {chat.guest
          ? "It leaves your list. The browser that shared the plan keeps it."
          : "Its messages and its plan go for good, also for anyone you shared it with."}
      </p>
      <div className="actions">
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" className="button danger" onClick={confirm}>
          Delete
        </button>
      </div>
    </Dialog>
  );
}
