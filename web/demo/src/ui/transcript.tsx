import { useChat } from "@ai-sdk/react";
import { type UIEvent, useLayoutEffect, useRef } from "react";
import { settings } from "../agent/settings.js";
import { lastAsk } from "../chat/conversations.js";
import type { Session } from "../chat/session.js";
import { useStore } from "../store.js";
import { understands } from "../tour/script.js";
import { Answer } from "./answer.js";
import { AnswerEnd } from "./answer-end.js";
import { Suggestions } from "./suggestions.js";
import { UserMessage } from "./user-message.js";
import { Welcome } from "./welcome.js";

export function Transcript({ session, guest }: { session: Session; guest: boolean }) {
  const { messages } = useChat({ chat: session.chat, throttle: 40 });
  const running = useStore(session.running);
  const elsewhere = useStore(session.lock.elsewhere);
  const scripted = !useStore(settings).chosen;
  const ask = lastAsk(messages);
  const scroller = useFollowEnd(ask?.id);
  const maySend = !running && !elsewhere && !guest;
  if (messages.length === 0) return <Welcome session={session} guest={guest} />;
  return (
    <div
      className="transcript"
      role="log"
      aria-label="Messages"
      aria-busy={running || elsewhere}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
      tabIndex={0}
      {...scroller}
    >
      <div className="messages">
        {messages.map((message) =>
          message.role === "user" ? (
            <UserMessage key={message.id} message={message} session={session} editable={maySend} />
          ) : (
            <Answer key={message.id} message={message} plan={session.plan} />
          ),
        )}
        {maySend && scripted && ask && !understands(ask) && <Suggestions session={session} compact />}
        {!guest && <AnswerEnd session={session} last={messages.at(-1)} />}
      </div>
    </div>
  );
}

/** Keeps the end in view, from the start of each turn until the user scrolls up. */
function useFollowEnd(turn: string | undefined) {
  const ref = useRef<HTMLDivElement>(null);
  const view = useRef({ following: true, top: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!turn || !element) return;
    view.current.following = true;
    const observer = new ResizeObserver(() => {
      if (view.current.following) element.scrollTop = element.scrollHeight;
    });
    for (const box of [element, ...element.children]) observer.observe(box);
    return () => observer.disconnect();
  }, [turn]);
  const onScroll = ({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent) => {
    const atEnd = scrollHeight - scrollTop - clientHeight < 24;
    const { following, top } = view.current;
    view.current = { following: atEnd || (following && scrollTop >= top), top: scrollTop };
  };
  return { ref, onScroll };
}
