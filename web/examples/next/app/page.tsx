import { Chat } from "./chat";
import { currentUser } from "./session";

export default async function Page() {
  const user = await currentUser();
  return user ? <Chat key={user} account={user} /> : <p>This example needs cookies.</p>;
}
