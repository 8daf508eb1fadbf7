// The standalone servers tell the operator's address that the user edited a plan.

import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createPlans, memoryStorage } from "../../web/dist/chatplan.js";
import { ROOT } from "../support/site.js";
import { Chat } from "./support/chat.js";
import { test as base, expect, onBothServers } from "./support/fixtures.js";
import { Server } from "./support/server.js";

const KEY = randomBytes(32);

interface Delivery {
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** Holds each request until the test answers it. */
interface Receiver {
  url: string;
  deliveries(): Promise<Delivery[]>;
  answer(index: number, status: number): unknown;
  close?(): void;
}

async function listen(): Promise<Receiver> {
  const held: (Delivery & { response: ServerResponse })[] = [];
  const listener = createServer(async (request, response) => {
    held.push({ url: origin + request.url, headers: request.headers, body: await text(request), response });
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  return {
    url: `${origin}/hook`,
    deliveries: async () => held,
    answer: (index, status) => held[index].response.writeHead(status, { location: "/elsewhere" }).end(),
    close: () => listener.close().closeAllConnections(),
  };
}

/** The stand-in of workers/probe.js. Nothing connects to its address. */
const inProbe = (server: Server): Receiver => ({
  url: "https://receiver.invalid/hook",
  deliveries: async () => (await fetch(`${server.url}/deliveries`)).json(),
  answer: (index, status) => fetch(`${server.url}/answer/${index}/${status}`),
});

const test = base.extend<{ hooked: { server: Server; receiver: Receiver }; receiver: Receiver }>({
  hooked: async ({ kind }, use) => {
    const server = new Server(kind);
    const receiver = kind === "worker" ? inProbe(server) : await listen();
    server.settings = {
      CHATPLAN_WEBHOOK_URL: receiver.url,
      CHATPLAN_WEBHOOK_SECRET: `whsec_${KEY.toString("base64")}`,
    };
    await use({ server: await server.start(join(ROOT, "tests/servers/workers/probe.jsonc")), receiver });
    await server.destroy();
    receiver.close?.();
  },
  server: ({ hooked }, use) => use(hooked.server),
  receiver: ({ hooked }, use) => use(hooked.receiver),
});

async function arrival(receiver: Receiver, index: number): Promise<Delivery> {
  await expect
    .poll(async () => (await receiver.deliveries()).length, { intervals: [20, 50] })
    .toBeGreaterThan(index);
  return (await receiver.deliveries())[index];
}

async function accept(receiver: Receiver, index: number): Promise<Delivery> {
  const delivery = await arrival(receiver, index);
  await receiver.answer(index, 204);
  return delivery;
}

function expectSigned({ headers, body }: Delivery, chat: string): void {
  const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
  expect(headers["webhook-signature"]).toBe(
    `v1,${createHmac("sha256", KEY).update(signed).digest("base64")}`,
  );
  expect(Math.abs(Number(headers["webhook-timestamp"]) - Date.now() / 1000)).toBeLessThan(300);
  expect(JSON.parse(body)).toEqual({ type: "plan.edited", timestamp: expect.any(String), data: { chat } });
}

onBothServers(() => {
  test("an edit, by route or by sync, is announced with a signature, and the agent's work is not", async ({
    chat,
    server,
    receiver,
  }) => {
    await new Chat(server).write("Task", "Step");
    const odd = new Chat(server, `\ufeff"${chat.id}"/é`);
    await odd.post("/user/add", { title: "By route" });
    expectSigned(await accept(receiver, 0), odd.id);

    const sync = { url: server.url, token: () => chat.token(["user"]), transport: "http" };
    const plans = createPlans({ storage: memoryStorage(), sync });
    await plans.get(chat.id).user.add({ title: "By sync" });
    expectSigned(await accept(receiver, 1), chat.id);
    await plans.close();
  });

  test("a redirect is a failure and is not followed, and the edits meanwhile make one more message", async ({
    chat,
    receiver,
  }) => {
    await chat.post("/user/add", { title: "First" });
    const first = await arrival(receiver, 0);
    for (const title of ["Second", "Third"]) await chat.post("/user/add", { title });
    await receiver.answer(0, 307);

    const [again, next] = [await accept(receiver, 1), await accept(receiver, 2)];
    expectSigned(again, chat.id);
    expect(again.headers["webhook-id"]).toBe(first.headers["webhook-id"]);
    expect(next.headers["webhook-id"]).not.toBe(first.headers["webhook-id"]);
    await chat.snapshot();
    expect((await receiver.deliveries()).map(({ url }) => url)).toEqual(Array(3).fill(receiver.url));
  });
});
