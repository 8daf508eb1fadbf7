// What the Go handler asks of a chat's Durable Object. The Go end is ../handler/chats.go.

import { captureFile } from "../../../web/src/engine/arguments.js";
import type { ChatBackend } from "../../../web/src/server/chats.js";
import type { Grant } from "../../../web/src/server/cloudflare/sockets.js";
import { openObject, type PlanNamespace } from "../../../web/src/server/cloudflare/stub.js";
import { explain, isServerFailure, logFailure, storeFailure } from "../../../web/src/server/failures.js";

/** The handler's verdict on an upgrade. */
export type Admission = Grant | { closeCode: number; reason: string };

export function readAdmission(headers: Headers): Admission | undefined {
  const text = headers.get("chatplan-admission");
  return text ? JSON.parse(decodeURIComponent(text)) : undefined;
}

/** `head` is JSON. What may be large is the `body`, so that the handler never holds an encoded copy of it. */
type Call = (chat: ChatBackend, head: string, body: string | Uint8Array) => Promise<string[]>;

const CALLS = {
  async run(chat, head, body) {
    const rest = typeof body === "string" ? { args: body } : captureFile(body);
    const { result, output = "", etag = "" } = await chat.run({ ...JSON.parse(head), ...rest });
    return [JSON.stringify(result), output, etag];
  },
  report: (chat, head) => chat.report(JSON.parse(head)).then(() => []),
  exchange: async (chat, head, body) => [await chat.exchange(body as string, JSON.parse(head))],
} satisfies Record<string, Call>;

/** Gets an empty code and the call's answers, or a failure's code and message. */
type Done = (code: string, ...answers: string[]) => void;

/** Makes the function that the handler finds under the binding's name. */
export const seamTo =
  (namespace: PlanNamespace) =>
  (call: keyof typeof CALLS, chat: string, head: string, body: string | Uint8Array, done: Done): void =>
    void CALLS[call](openObject(namespace, chat), head, body).then(
      (answers) => done("", ...answers),
      (cause) => {
        const error = storeFailure(cause);
        if (isServerFailure(error)) logFailure(error);
        const { code, message } = explain(error);
        done(code, message);
      },
    );
