// Many open chats of ten turns poll one process over loopback, each in its turn.

import { FRAME_FORMAT } from "../../../../web/src/generated/formats.js";
import { costOf, type Target, type Usage } from "./targets.js";
import { playTurn, succeeded } from "./turns.js";

const TURNS = 10;
const POLLS = 2000;
const CHANGES = 200;
/** A slow server gets fewer of them. */
const LONGEST_PHASE_MS = 4000;

export interface Polled {
  /** One poll that brings nothing. */
  poll: Usage;
  /** One tool call, and the poll that brings it to the page. */
  change: Usage;
  /** The process's resident bytes at the end. */
  memory: number;
}

export async function pollChats(target: Target, chats: number): Promise<Polled> {
  let step = "";
  for (let turn = 1; turn <= TURNS; turn++) step = await playTurn(target.agent("original"), turn);
  const ids = Array.from({ length: chats }, (_, index) => `chat-${index}`);
  target.copy("original", ids);
  const pages = await Promise.all(ids.map((id) => openPage(target, id)));

  const poll = (index: number) => pages[index].poll();
  async function change(index: number): Promise<void> {
    const callId = crypto.randomUUID();
    succeeded(await target.agent(ids[index]).call("todo_update", { id: step, note: callId }, { callId }));
    await poll(index);
  }

  let next = 0;
  /** Gives the cost of one act. */
  async function inTurn(most: number, act: (index: number) => Promise<void>): Promise<Usage> {
    const [first, deadline] = [next, performance.now() + LONGEST_PHASE_MS];
    const cost = await costOf(target, async () => {
      while (next - first < most && performance.now() < deadline) await act(next++ % chats);
    });
    return Object.fromEntries(
      Object.entries(cost).map(([name, all]) => [name, all / (next - first)]),
    ) as Usage;
  }

  for (const page of pages) await page.poll();
  // The first of each pair only warms the server's code up.
  await inTurn(POLLS, poll);
  const polled = await inTurn(POLLS, poll);
  await inTurn(CHANGES, change);
  const changed = await inTurn(CHANGES, change);
  return { poll: polled, change: changed, memory: (await target.usage()).memory };
}

/** Says `hello` with the position of the last answer. Thousands of real pages would crowd the server out. */
async function openPage(target: Target, chat: string) {
  const token = await target.token?.(chat);
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  let position = {};
  return {
    async poll(): Promise<void> {
      const hello = {
        type: "hello",
        format: FRAME_FORMAT,
        client: "client1",
        secret: "secret1",
        ...position,
      };
      const init = { method: "POST", headers, body: JSON.stringify(hello) };
      const response = await fetch(`${target.url}/v1/chats/${chat}/sync`, init);
      const text = await response.text();
      const { type, epoch, version, tag } = JSON.parse(text.trimEnd().split("\n").at(-1));
      if (type !== "state") throw new Error(`A poll failed: ${text.slice(0, 300)}`);
      position = { epoch, version, tag };
    },
  };
}
