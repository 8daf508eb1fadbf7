import type { TabNotice } from "./store.js";

type Message = TabNotice & { greeting?: true };

/**
 * Carries notices between tabs. A message costs about a sixth of a write even when nobody listens, so a tab
 * says nothing of its writes until it has heard from another.
 */
export class Channel {
  #port?: BroadcastChannel;
  #alone = true;

  constructor(name: string, hear: (notice: TabNotice) => void) {
    this.#port = new BroadcastChannel(name);
    this.#port.onmessage = ({ data }: MessageEvent<Message>) => {
      // This makes up for what was left unsaid, and shows a newcomer that it is not alone.
      if (this.#alone || data.greeting) this.post({ type: "unsure" });
      this.#alone = false;
      hear(data);
    };
    this.post({ type: "unsure", greeting: true });
  }

  post(message: Message): void {
    if (!this.#alone || message.type !== "written") this.#port?.postMessage(message);
  }

  close(): void {
    if (this.#alone) this.post({ type: "unsure" });
    this.#port?.close();
    this.#port = undefined;
  }
}
