import { currentChat } from "../lib/session";
import { Tasks } from "./tasks";

export default async function Page() {
  const chatId = await currentChat();
  return chatId ? <Tasks chatId={chatId} /> : <p>This example needs cookies.</p>;
}
