import { useEffect, useState, useSyncExternalStore } from "react";
import { type Conversation, conversations, titleOf } from "../chat/conversations.js";
import { openChat } from "../chat/navigation.js";
import { sessionOf } from "../chat/session.js";
import { useStore } from "../store.js";
import { ChatList } from "./chat-list.js";
import { Composer } from "./composer.js";
import { Dialog } from "./dialog.js";
import { IconButton } from "./icons.js";
import { ModelButton } from "./model-settings.js";
import { Notices } from "./notices.js";
import { ShareButton } from "./share.js";
import { Tasks } from "./tasks.js";
import { Transcript } from "./transcript.js";

const roomForChats = matchMedia("(min-width: 1100px)");
const roomForTasks = matchMedia("(min-width: 760px)");

export function App() {
  const id = useStore(openChat);
  const conversation = useStore(conversations).find((chat) => chat.id === id);
  const wide = useMedia(roomForChats);
  return (
    <div className="app">
      {wide && (
        <aside className="sidebar" aria-label="Chats">
          <p className="brand">chatplan</p>
          <ChatList />
        </aside>
      )}
      {conversation && <ChatView key={id} conversation={conversation} drawer={!wide} />}
    </div>
  );
}

function ChatView({ conversation, drawer }: { conversation: Conversation; drawer: boolean }) {
  const session = sessionOf(conversation.id);
  const title = titleOf(conversation);
  const beside = useMedia(roomForTasks);
  const tasks = <Tasks session={session} guest={conversation.guest} beside={beside} />;
  useEffect(() => {
    document.title = `${title} · chatplan`;
  }, [title]);
  return (
    <>
      <main className="chat">
        <header className="chat-head">
          {drawer && <ChatsButton />}
          <h1 dir="auto">{title}</h1>
          {!conversation.guest && <ModelButton />}
          <ShareButton session={session} />
        </header>
        <Transcript session={session} guest={conversation.guest} />
        <div className="chat-foot">
          <Notices />
          {!beside && tasks}
          {!conversation.guest && <Composer session={session} />}
        </div>
      </main>
      {beside && tasks}
    </>
  );
}

function ChatsButton() {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <IconButton icon="menu" label="Chats" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Chats" className="drawer" onClose={close}>
          <ChatList onChoose={close} />
        </Dialog>
      )}
    </>
  );
}

function useMedia(query: MediaQueryList): boolean {
  const subscribe = (listener: () => void) => {
    query.addEventListener("change", listener);
    return () => query.removeEventListener("change", listener);
  };
  return useSyncExternalStore(subscribe, () => query.matches);
}
