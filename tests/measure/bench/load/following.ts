// A real page follows a turn over HTTP. Its requests are let through one at a time, so that it polls exactly once
// after each change, as it does when changes are more than its pause apart.

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { createPlans, memoryStorage } from "../../../../web/dist/chatplan.js";
import { serveSite } from "../../../support/site.js";
import { costOf, type Target, type Usage } from "./targets.js";
import { playTurn } from "./turns.js";

export interface Poll extends Usage {
  /** The bytes of the answer's body. */
  body: number;
}

export interface Followed {
  /** The poll after each change of the turn. */
  changed: Poll[];
  /** A poll that brings nothing, while the agent works and once it has stopped. */
  working: Poll;
  idle: Poll;
}

const MOST_POLLS_TO_CATCH_UP = 5;

/** `turn` counts from 1, and the chat has had all those before it. */
export async function followTurn(target: Target, turn: number): Promise<Followed> {
  const chat = `turn-${turn}`;
  const agent = target.agent(chat);
  for (let earlier = 1; earlier < turn; earlier++) await playTurn(agent, earlier);

  const gate = await openGate(target);
  const plans = createPlans({
    storage: memoryStorage(),
    sync: { url: gate.url, transport: "http", token: target.token },
  });
  const page = plans.get(chat);
  const unsubscribe = page.subscribe(() => {});
  const isCurrent = async () =>
    isDeepStrictEqual((await page.snapshot()).groups, (await agent.snapshot()).groups);
  try {
    agent.setActivity("working");
    for (let polls = 0; page.status().sync !== "live" || !(await isCurrent()); polls++) {
      if (polls === MOST_POLLS_TO_CATCH_UP) throw new Error("The page does not catch up.");
      await gate.pass();
    }
    const changed: Poll[] = [];
    await playTurn(agent, turn, async () => void changed.push(await gate.pass()));
    if (!(await isCurrent())) throw new Error("The page did not follow the turn.");
    const working = await gate.pass();
    agent.setActivity("idle");
    await gate.pass();
    return { changed, working, idle: await gate.pass() };
  } finally {
    unsubscribe();
    await plans.close();
    await gate.close();
  }
}

/** Holds the page's requests on their way to the target. */
async function openGate(target: Target) {
  const held: { request: Request; answer(response: Response): void }[] = [];
  const site = await serveSite({ api: (request) => new Promise((answer) => held.push({ request, answer })) });
  async function arrival(): Promise<void> {
    while (held.length === 0) await sleep(10);
  }

  /** Lets one request through. It returns when the next has come, and so once the page has taken the answer. */
  async function pass(): Promise<Poll> {
    await arrival();
    const { request, answer } = held.shift();
    const url = target.url + new URL(request.url).pathname.replace("/api", "");
    const init = { method: "POST", headers: request.headers, body: await request.text() };
    let body = "";
    const cost = await costOf(target, async () => {
      const response = await fetch(url, init);
      body = await response.text();
      if (!response.ok) throw new Error(`A poll failed: ${body}`);
    });
    answer(new Response(body));
    await arrival();
    return { ...cost, body: Buffer.byteLength(body) };
  }
  return { url: `${site.url}/api`, pass, close: site.close };
}
