import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { loadMessages } from "../lib/chats";
import { userOf } from "../lib/session";
import { Chat } from "./chat";

export default async function Page({ searchParams }: { searchParams: Promise<{ chat?: string }> }) {
  const { chat } = await searchParams;
  if (!chat) redirect(`/?chat=${crypto.randomUUID()}`);
  const user = userOf(await headers());
  if (!user) return <p>This example needs cookies.</p>;
  return <Chat id={chat} stored={await loadMessages(chat, user)} account={user} />;
}
