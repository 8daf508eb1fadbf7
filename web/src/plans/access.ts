import { ChatplanError } from "../model/error.js";
import type { SyncServer } from "../sync/options.js";
import { type Copy, probe, type Verdict } from "../sync/probe.js";
import type { SyncedChat } from "./synced-chat.js";

/** Whether the server lets this account into one chat. While it does not, the plan is neither shown nor changed. */
export class Access {
  readonly #chat: SyncedChat;
  readonly #server: SyncServer;
  readonly #onDeleted: () => void;
  /** What this page was told. Without it the stored word counts, which may be another tab's or visit's. */
  denied?: boolean;

  constructor(chat: SyncedChat, server: SyncServer, onDeleted: () => void) {
    this.#chat = chat;
    this.#server = server;
    this.#onDeleted = onDeleted;
  }

  get shutOut(): boolean {
    return this.denied ?? this.#chat.replica.mirror.denied;
  }

  hear(denied: boolean): void {
    if (this.denied === denied && this.#chat.replica.mirror.denied === denied) return;
    const wasShutOut = this.shutOut;
    this.denied = denied;
    this.#chat.noteAccess(denied, wasShutOut !== denied);
  }

  /** Asks the server about a copy, and acts on the answer. It gives nothing if there is none, and never rejects. */
  async ask(copy?: Copy): Promise<Verdict | undefined> {
    const verdict = await probe(this.#server, this.#chat.id, copy);
    if (verdict?.type === "deleted") return (await this.#dropCopy(verdict.frame)) ? verdict : undefined;
    if (verdict) this.hear(verdict.type === "denied");
    return verdict;
  }

  /** Rejects with `denied` if the server still says so. An old denial alone must not fail a call. */
  async require(): Promise<void> {
    await this.ask();
    if (this.shutOut)
      throw new ChatplanError("denied", "The server gives this account no access to the plan.");
  }

  /** Whether the server has deleted the last plan that this device held, and has had none since. */
  async isGone(): Promise<boolean> {
    const { epoch, client, deleted } = this.#chat.replica.mirror.head ?? {};
    const verdict = await probe(this.#server, this.#chat.id, {
      epoch: epoch ?? deleted?.at(-1),
      client,
    });
    return verdict?.type === "deleted" && Boolean(verdict.empty);
  }

  /** False if storage failed, or holds another copy by now. */
  async #dropCopy(frame: string): Promise<boolean> {
    const outcome = await this.#chat.run({ kind: "receive", args: frame }).catch(() => undefined);
    const dropped = outcome?.output === "deleted";
    if (dropped) this.#onDeleted();
    return dropped;
  }
}
