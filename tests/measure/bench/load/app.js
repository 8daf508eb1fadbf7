// An app with chatplan/server on SQLite, in a process of its own: app.js FILE. It serves pages on loopback, runs
// the plan's methods for its parent, and tells it what it has used.

import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { createPlanServer } from "../../../../web/dist/server.js";
import { openStore } from "../../../servers/apps/stores.js";

const used = { queries: 0, loads: 0, read: 0 };
const { store } = openStore("better-sqlite3", process.argv[2]);

const bytesOf = (value) =>
  typeof value === "object"
    ? Object.values(value).reduce((sum, part) => sum + bytesOf(part), 0)
    : Buffer.byteLength(String(value ?? ""));

/** Counts the calls of every method, and the bytes of the text that it gives. */
function counting(methods) {
  const counted = Object.entries(methods).map(([name, method]) => {
    if (typeof method !== "function") return [name, counting(method)];
    const count = async (...args) => {
      const answer = await method(...args);
      used.queries++;
      if (name === "load") used.loads++;
      if (name !== "save") used.read += bytesOf(answer);
      return answer;
    };
    return [name, count];
  });
  return Object.fromEntries(counted);
}

const plans = createPlanServer({ store: counting(store), authorize: () => ["user", "steer"] });
const sockets = [];

const listener = createServer(async (incoming, outgoing) => {
  const { method, headers, url } = incoming;
  const body = await text(incoming);
  const response = await plans.fetch(new Request(`http://${headers.host}${url}`, { method, headers, body }));
  outgoing.writeHead(response.status, [...response.headers]).end(await response.text());
});
listener.keepAliveTimeout = 0;
listener.on("connection", (socket) => sockets.push(socket));

const METHODS = {
  usage() {
    const { user, system } = process.cpuUsage();
    const total = (name) => sockets.reduce((sum, socket) => sum + socket[name], 0);
    const wire = { up: total("bytesRead"), down: total("bytesWritten") };
    return { ...used, ...wire, cpu: (user + system) / 1000, memory: process.memoryUsage.rss() };
  },
  plan: (chat, method, ...args) => plans.get(chat)[method](...args),
  hold: (chat, id) => plans.get(chat).steer.hold(id),
};

process.on("message", async ({ n, method, args }) => {
  try {
    process.send({ n, result: await METHODS[method](...args) });
  } catch (error) {
    process.send({ n, error: error.code ?? String(error) });
  }
});
process.on("disconnect", () => process.exit());
listener.listen(0, "127.0.0.1", () => process.send(`http://127.0.0.1:${listener.address().port}`));
