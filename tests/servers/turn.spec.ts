// The turn's four commands on every server, through remotePlan.

import { runTurn } from "../../web/src/agent/turn/index.js";
import { expect, onBothServers, onEveryServer, test } from "./support/fixtures.js";

const args = JSON.stringify({ title: "Ship", todos: [{ title: "Test", status: "in_progress" }, "Deploy"] });
const RESPONSE = [{ name: "deploy" }, { name: "todo_write", args }];

onEveryServer(() => {
  test("a whole turn, with its reminder, and a delete that ends the next", async ({ chat }) => {
    const plan = chat.agent();
    const heard: string[] = [];
    const tools = { deploy: () => "Deployed." };
    let responses = [RESPONSE, [], []];
    await runTurn(plan, { key: "m1", tools }, async ({ notes, run }) => {
      heard.push(...notes, ...(await run(responses.shift())));
      return "Done.";
    });
    expect(heard).toEqual([
      "Deployed.",
      expect.stringContaining("Test"),
      expect.stringContaining("Plan reminder"),
    ]);

    responses = [RESPONSE];
    await runTurn(plan, { key: "m2", tools }, async ({ run }) => {
      await chat.request("DELETE");
      heard.splice(0, Infinity, ...(await run(responses.shift())));
      return "";
    });
    expect([heard, await chat.outline()]).toEqual([Array(2).fill("Not run. This turn is over."), ""]);
  });

  test("a step's runs are recorded, and the app's check decides its finish", async ({ chat }) => {
    const finish = { name: "todo_write", args: { title: "Ship", todos: ["[x] Test", "Deploy"] } };
    const responses = [RESPONSE, [finish, { name: "deploy" }], [finish], [finish], []];
    let runs = 0;
    const deploy = async () => (runs++ === 0 ? Promise.reject(new Error("No network.")) : "Deployed.");
    const findings = ["Nothing answers at the address.", true];
    const options = { key: "m1", tools: { deploy }, reconcile: false, check: () => findings.shift() };
    const heard: string[] = [];
    await runTurn(chat.agent(), options, async ({ run }) => {
      heard.push(...(await run(responses.shift())));
      return "Done.";
    });
    expect(heard.slice(2, 5)).toEqual([
      expect.stringContaining("its last call, of deploy, failed"),
      "Deployed.",
      expect.stringContaining("Nothing answers at the address."),
    ]);
    expect((await chat.snapshot()).groups[0].todos[0]).toMatchObject({
      status: "done",
      checked: true,
      work: [{ tool: "deploy", runs: 2, failures: 1 }],
    });
  });
});

onBothServers(() => {
  test("a dropped step is listed and restored, and a viewer can only count it", async ({ chat }) => {
    await chat.post("/tools/todo_write", args);
    await chat.post("/tools/todo_write", { title: "Ship", todos: ["Test"] });
    const dropped = async (roles) =>
      (await chat.request("GET", "/dropped", { token: await chat.token(roles) })).json;
    const [step] = await dropped(["user"]);
    expect([step, await dropped(["read"])]).toEqual([
      { id: expect.any(String), title: "Deploy", group: "Ship" },
      [{ ...step, title: "…" }],
    ]);
    expect(await chat.post("/user/restore", { id: step.id })).toMatchObject({
      item: { id: step.id, pinned: true },
    });
    expect(await dropped(["user"])).toEqual([]);
  });

  test("the routes show the activity, and an ended turn leaves it alone", async ({ chat }) => {
    const page = await chat.socket(["read"]);
    const old = await chat.post("/turn/begin", { key: "m1" });
    const { turn } = await chat.post("/turn/begin", { key: "m1" });
    await chat.post("/turn/notes", { turn });
    await chat.post("/turn/apply", { turn, calls: RESPONSE });
    await chat.post("/turn/apply", { turn });
    await chat.post("/turn/end", { turn, said: "Shall I go on?" });
    for (const route of ["apply", "end"]) {
      expect(await chat.post(`/turn/${route}`, { turn: old.turn })).toMatchObject({ ended: true });
    }
    await chat.post("/agents/scout/turn/begin", {});

    expect(await page.hear("activity", 5)).toMatchObject([
      ...Array(3).fill({ activity: "working" }),
      { activity: "waiting" },
      { activity: "working", waiting: true },
    ]);
  });

  test("a retried response applies once", async ({ chat }) => {
    const { turn } = await chat.post("/turn/begin", { key: "m1" });
    const calls = [{ name: "todo_add", args: '{"title": "Test", "group": "Ship"}' }];
    const apply = () => chat.post("/turn/apply", { turn, calls }, { "idempotency-key": "first" });
    expect(await apply()).toEqual(await apply());
    expect(await chat.outline()).toBe("Ship (pending)\n  [ ] Test");
  });

  test("a command that cannot be read is an error, and no leave to go on", async ({ chat }) => {
    const post = (route: string, body: unknown, token?: string) =>
      chat.request("POST", `/turn/${route}`, { body, token });
    const replies = [
      await post("begin", {}),
      await post("apply", { calls: [{ name: "todo_list", args: {} }] }),
      await post("end", { turn: "t.1", said: "x".repeat(2 ** 20) }),
      await post("begin", { key: "m1" }, await chat.token(["user", "steer"])),
    ];
    expect(replies.map(({ status, json }) => [status, json.error.message])).toEqual([
      [400, expect.stringContaining("key")],
      [400, expect.stringContaining("calls[0].args")],
      [413, expect.stringContaining("1 MiB")],
      [403, expect.stringContaining("agent")],
    ]);
  });
});
