// For tests only: the Worker, with ways to see what it does and to make its objects fail.

import chatplan, { Chat as Built } from "../../../host/worker/build/index.js";

const counts = { woken: 0, overloaded: 0 };

export class Chat extends Built {
  woken = counts.woken++;
}

/** workerd never overloads an object, so this fails as Cloudflare's guide to errors says that one does. */
function overloaded() {
  counts.overloaded++;
  return Promise.reject(Object.assign(new Error("Durable Object is overloaded."), { overloaded: true }));
}

const deliveries = [];

/** workerd connects to no loopback address, so this stands in for a webhook's receiver. A test gives its answers. */
globalThis.fetch = async (url, init) => {
  const request = new Request(url, init);
  const delivery = { url, headers: Object.fromEntries(request.headers), body: await request.text() };
  deliveries.push(delivery);
  while (!delivery.status) await scheduler.wait(10);
  const follows = delivery.status === 307 && request.redirect === "follow";
  return follows ? fetch(`${url}/elsewhere`, init) : new Response(null, { status: delivery.status });
};

export default {
  fetch(request, env) {
    const [, route, index, status] = new URL(request.url).pathname.split("/");
    if (route === "counts") return Response.json(counts);
    if (route === "deliveries") return Response.json(deliveries);
    if (route === "answer")
      return Response.json(Object.assign(deliveries[index], { status: Number(status) }));
    const getByName = (name) =>
      name === "overloaded" ? { run: overloaded, admit: overloaded } : env.CHATS.getByName(name);
    return chatplan.fetch(request, { ...env, CHATS: { getByName } });
  },
};
