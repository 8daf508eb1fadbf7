import { currentUser } from "../lib/session";
import { Tasks } from "./tasks";

export default async function Page() {
  const user = await currentUser();
  return user ? <Tasks account={user} chatId={`${user}-trip`} /> : <p>This example needs cookies.</p>;
}
