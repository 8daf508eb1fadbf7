import { messageOf } from "../notice.js";
import { Notices } from "./notices.js";

export function StartFailure({ error }: { error: unknown }) {
  const newer = error instanceof DOMException && error.name === "VersionError";
  return (
    <main className="welcome">
      <h1>The demo cannot start</h1>
      <p role="alert">
        {newer
          ? "A newer version stored your chats, and this one leaves them untouched. Update the demo to open them."
          : `It keeps chats in IndexedDB, which this browser does not allow here. ${messageOf(error)}`}
      </p>
      <Notices />
    </main>
  );
}
