import { Chat, numbered, titles } from "./support/chat.js";
import { expect, onEveryServer, test } from "./support/fixtures.js";

test.use({ alone: true });

const ROUNDS = Number(process.env.CHATPLAN_KILLS ?? 3);

/** Adds numbered steps until the server is gone. A step's title is its idempotency key too. */
class Writer {
  acknowledged = 0;
  readonly chat: Chat;

  constructor(chat: Chat) {
    this.chat = chat;
  }

  async write(afterEach: () => void): Promise<void> {
    for (;;) {
      const result = await this.addNext().catch((error) => {
        if (!(error instanceof TypeError)) throw error; // Only a broken connection is expected.
      });
      if (!result) return;
      afterEach();
    }
  }

  async addNext() {
    const title = `Step ${this.acknowledged + 1}`;
    const result = await this.chat.post(
      "/tools/todo_add",
      { group: "Task", title },
      { "idempotency-key": title },
    );
    expect(result).toMatchObject({ ok: true });
    this.acknowledged++;
    return result;
  }
}

onEveryServer(() => {
  test("SIGKILL under writes loses nothing that was acknowledged, and a retry adds nothing twice", async ({
    server,
  }) => {
    test.setTimeout(30_000 * ROUNDS);
    const writers = Array.from({ length: 4 }, () => new Writer(new Chat(server)));
    for (let round = 0; round < ROUNDS; round++) {
      // The kill follows a reply at once, while the other writers' calls are under way.
      let left = 15 + round;
      let killed: Promise<void> | undefined;
      const count = () => {
        if (--left === 0) killed = server.kill();
      };
      await Promise.all(writers.map((writer) => writer.write(count)));
      expect(killed, "the writes ended because of the kill").toBeDefined();
      await killed;
      await server.start();

      for (const writer of writers) {
        const kept = titles(await writer.chat.snapshot());
        expect(kept.slice(0, writer.acknowledged)).toEqual(numbered("Step", writer.acknowledged));
        await writer.addNext();
        expect(titles(await writer.chat.snapshot())).toEqual(numbered("Step", writer.acknowledged));
      }
    }
  });

  test("the agent's checkpoints and untold edits outlive the server", async ({ chat, server }) => {
    await chat.post("/checkpoint", { key: "start" });
    await chat.write("Task", "Step");
    const { item } = await chat.post("/user/add", { title: "Mine" });
    await server.kill();
    await server.start();
    expect((await chat.post("/tools/todo_list")).hints).toContainEqual({ code: "user_added", id: item.id });
    await chat.post("/rewind", { key: "start" });
    expect(await chat.outline()).toBe("[ ] Mine");
  });
});
