import type { ChatplanPanel, PanelEvents } from "./api.js";
import { PanelElement } from "./element.js";

export type { ChatplanPanel, ContinueDetail, LinkDetail, PanelStrings, ToolNames } from "./api.js";

declare global {
  interface HTMLElementTagNameMap {
    "chatplan-panel": ChatplanPanel;
  }
  // They bubble, so any element, the document and the window can hear them.
  interface GlobalEventHandlersEventMap extends PanelEvents {}
}

// A server has no registry, and a page may load two copies of this file.
if (globalThis.customElements && !customElements.get("chatplan-panel")) {
  customElements.define("chatplan-panel", PanelElement);
}
