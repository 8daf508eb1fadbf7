// For tests only: the two stores of a Durable Object, each request on a new object.

import { DurableObject } from "cloudflare:workers";
import { Records } from "../../../web/src/server/cloudflare/records.ts";
import { durableObjectStore } from "../../../web/src/server/cloudflare/store.ts";
import { storeTests } from "../../../web/src/server/stores/suite.ts";

export class Stores extends DurableObject {
  /** Runs one of `storeTests` on the store of a `PlanObject`. */
  verdict(test) {
    const { run } = storeTests.find(({ name }) => name === test);
    return run(new Records(this.ctx.storage)).then(() => "passed", String);
  }

  /** What each store's `read` of two keys costs, by the runtime's own count. */
  async rowsRead(records) {
    const { storage } = this.ctx;
    const cursors = [];
    const exec = (...statement) => cursors[cursors.push(storage.sql.exec(...statement)) - 1];
    const counting = {
      sql: { exec },
      kv: storage.kv,
      transactionSync: (work) => storage.transactionSync(work),
    };
    const put = Array.from({ length: records }, (_, key) => ({ key: String(key), value: "text" }));
    const counts = [];
    for (const store of [new Records(counting), durableObjectStore(counting)]) {
      await store.save("c", { newHead: "1", put, delete: [] });
      cursors.length = 0;
      await store.read("c", ["head", "7"]);
      counts.push(cursors.reduce((sum, { rowsRead }) => sum + rowsRead, 0));
    }
    return counts;
  }
}

export default {
  async fetch(request, env) {
    const [method, argument] = await request.json();
    return Response.json(await env.STORES.getByName(crypto.randomUUID())[method](argument));
  },
};
