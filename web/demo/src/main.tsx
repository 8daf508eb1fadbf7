import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { loadConversations } from "./chat/conversations.js";
import { followDeletions } from "./chat/deletion.js";
import { followAddress } from "./chat/navigation.js";
import { keepOffline } from "./offline.js";
import { ignoreDoubleClicks } from "./single-clicks.js";
import { App } from "./ui/app.js";
import { StartFailure } from "./ui/start-failure.js";

const root = createRoot(document.getElementById("app") ?? document.body);

void keepOffline();
ignoreDoubleClicks();

try {
  await loadConversations();
  await followAddress();
  followDeletions();
  root.render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
} catch (error) {
  root.render(<StartFailure error={error} />);
}
