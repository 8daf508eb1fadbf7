import { test as base } from "../../support/fixtures.js";
import { Cable } from "./cable.js";
import { Chat } from "./chat.js";
import { KINDS, type Kind, traitsOf } from "./kinds.js";
import { destroySharedPostgres, Server } from "./server.js";

export { expect } from "@playwright/test";

interface Fixtures {
  kind: Kind;
  /** A test that kills its server sets this. The others share one, each with chats of its own. */
  alone: boolean;
  server: Server;
  chat: Chat;
  layCable: () => Promise<Cable>;
}

export const test = base.extend<Fixtures, { running: Map<Kind, Server> }>({
  kind: ["go", { option: true }],
  alone: [false, { option: true }],
  running: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const running = new Map<Kind, Server>();
      await use(running);
      for (const server of running.values()) await server.destroy();
      await destroySharedPostgres();
    },
    { scope: "worker" },
  ],
  server: async ({ kind, alone, running }, use, info) => {
    const server = (!alone && running.get(kind)) || (await new Server(kind).start());
    if (!alone) running.set(kind, server);
    const logged = server.log.length;
    await use(server);
    if (info.status !== info.expectedStatus) await info.attach("log", { body: server.log.slice(logged) });
    if (alone) await server.destroy();
  },
  chat: ({ server }, use) => use(new Chat(server)),
  layCable: async ({ server }, use) => {
    const cables: Cable[] = [];
    await use(() => {
      const cable = new Cable(server);
      cables.push(cable);
      return cable.lay();
    });
    for (const cable of cables) cable.remove();
  },
});

/** One of each implementation: in Go, in a Worker, and chatplan/server on a SQL store. */
const IN_MAKE_TEST: readonly Kind[] = ["go", "worker", "node-sqlite"];

/** Declares the same tests once for each of the kinds. Only `make test-all` runs those tagged `@extra`. */
export function onServers(kinds: readonly Kind[], declare: (kind: Kind) => void, quick = IN_MAKE_TEST): void {
  for (const kind of kinds) {
    test.describe(kind, { tag: quick.includes(kind) ? [] : "@extra" }, () => {
      test.use({ kind });
      declare(kind);
    });
  }
}

/** The kinds that have a trait, or all of them. */
export const kindsWith = (trait?: "standalone" | "sockets" | "postgres"): Kind[] =>
  (Object.keys(KINDS) as Kind[]).filter((kind) => !trait || traitsOf(kind)[trait]);

/** On the Go server and on the Worker. */
export const onBothServers = (declare: (kind: Kind) => void) => onServers(["go", "worker"], declare);

export const onEveryServer = (declare: (kind: Kind) => void) => onServers(kindsWith(), declare);
