// An app on Node with chatplan/server: node.js DRIVER DATABASE. It prints its address.

import { createServer } from "node:http";
import { Readable } from "node:stream";
import { createPlanServer, storeTests } from "../../../web/dist/server.js";
import { authorizeWith, listingOrigins, route, runStoreTests } from "./routes.js";
import { openStore } from "./stores.js";

const { store, close } = openStore(process.argv[2], process.argv[3]);
const authorize = authorizeWith(process.env.CHATPLAN_SECRET);
const serverFor = listingOrigins((origins) => createPlanServer({ store, authorize, origins }));

const listener = createServer(async (incoming, outgoing) => {
  const { method, headers, url } = incoming;
  const body = method === "POST" ? Readable.toWeb(incoming) : undefined;
  const request = new Request(`http://${headers.host}${url}`, { method, headers, body, duplex: "half" });
  const response = await (url === "/store-tests"
    ? runStoreTests(storeTests, store)
    : route(serverFor(request), request));
  outgoing.writeHead(response.status, [...response.headers]).end(await response.text());
});
process.on("SIGTERM", async () => {
  await close();
  process.exit();
});
listener.keepAliveTimeout = 0;
listener.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${listener.address().port}`));
