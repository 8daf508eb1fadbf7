// An app's own Durable Object, which keeps plans beside whatever else it stores.

import { DurableObject } from "cloudflare:workers";
import { createPlanServer, durableObjectStore } from "../../../web/dist/cloudflare.js";
import { storeTests } from "../../../web/dist/server.js";
import { authorizeWith, listingOrigins, route, runStoreTests } from "./routes.js";

export class App extends DurableObject {
  store = durableObjectStore(this.ctx.storage);
  serverFor = listingOrigins((origins) =>
    createPlanServer({ store: this.store, authorize: authorizeWith(this.env.CHATPLAN_SECRET), origins }),
  );

  async fetch(request) {
    const { pathname } = new URL(request.url);
    if (pathname === "/store-tests") return runStoreTests(storeTests, this.store);
    if (pathname === "/delete-all") return Response.json((await this.ctx.storage.deleteAll()) ?? null);
    return route(this.serverFor(request), request);
  }
}

export default { fetch: (request, env) => env.APP.getByName("app").fetch(request) };
