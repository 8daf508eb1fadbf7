// A tool call on workerd. CPU time and memory are the whole process's, read from /proc, so this needs Linux.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { startWorkerd } from "../../../../host/worker/workerd.js";
import type { Snapshot } from "../../../../web/src/model/types.js";
import { signToken } from "../../../../web/src/remote/index.js";
import { count, figure, interleave, printTable, ratios, rounds, spread } from "../figures.js";

const FLOOR = "An object that writes one row";
const CONFIGS = {
  [FLOOR]: join(import.meta.dirname, "../workers/floor.jsonc"),
  "By RPC, from the app's own Worker": join(import.meta.dirname, "../workers/rpc.jsonc"),
  "Through the Go handler": undefined,
};

const CALLS_A_ROUND = 150;
/** V8 compiles what runs often again, on threads whose time counts. */
const WARM_UP = 1000;
const SOAK_CLIENTS = 4;

interface Worker {
  name: string;
  pid?: number;
  /** The CPU time of its first requests, which lay out the plan. */
  cold: number;
  /** Makes that many calls of `todo_update`, one after another, on a plan of 20 items. */
  update(calls: number): Promise<void>;
}

async function withWorkers(work: (workers: Worker[]) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "chatplan-bench-"));
  const secret = randomUUID();
  const token = await signToken({ secret, chat: "bench", roles: ["agent"], ttlSeconds: 86_400 });
  const running: Awaited<ReturnType<typeof startWorkerd>>[] = [];
  try {
    const workers: Worker[] = [];
    for (const [name, config] of Object.entries(CONFIGS)) {
      const started = await startWorkerd({
        secret,
        config,
        port: 0,
        data: join(folder, `${running.length}`),
      });
      running.push(started);
      const { pid } = started.process;
      const idle = await cpuTime(pid);
      const update = await prepare(`${started.url}/v1/chats/bench`, token, name === FLOOR);
      workers.push({ name, pid, update, cold: (await cpuTime(pid)) - idle });
    }
    await work(workers);
  } finally {
    for (const { process } of running) process.kill("SIGKILL");
    await rm(folder, { recursive: true, maxRetries: 5 });
  }
}

async function prepare(url: string, token: string, isFloor: boolean): Promise<Worker["update"]> {
  async function send(route: string, body?: object) {
    const headers = { authorization: `Bearer ${token}`, "idempotency-key": randomUUID() };
    const sent = request(url + route, { method: body ? "POST" : "GET", headers }).end(JSON.stringify(body));
    const [response] = await once(sent, "response");
    const answer = (await json(response)) as { ok?: boolean };
    if (response.statusCode !== 200 || answer.ok === false) throw new Error(JSON.stringify(answer));
    return answer;
  }
  const todos = Array.from({ length: 20 }, (_, index) => ({ title: `Step ${index}` }));
  await send("/tools/todo_write", { groups: [{ title: "Task", todos }] });
  const id = isFloor ? "abcdef" : ((await send("")) as Snapshot).groups[0]?.todos[0]?.id;
  let made = 0;
  return async (calls) => {
    for (let left = calls; left > 0; left--) {
      await send("/tools/todo_update", { id, status: made++ % 2 ? "pending" : "in_progress" });
    }
  };
}

/** The milliseconds for which all of the process's threads have run. */
async function cpuTime(pid?: number): Promise<number> {
  let nanoseconds = 0;
  for (const thread of await readdir(`/proc/${pid}/task`)) {
    nanoseconds += Number.parseInt(await readFile(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10);
  }
  return nanoseconds / 1e6;
}

async function residentMegabytes({ pid }: Worker): Promise<number> {
  return Number(/VmRSS:\s*(\d+)/.exec(await readFile(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

export const worker = () =>
  withWorkers(async (workers) => {
    for (const each of workers) await each.update(WARM_UP);
    const samples = await interleave(workers, rounds(9), async (each) => {
      const [cpu, start] = [await cpuTime(each.pid), performance.now()];
      await each.update(CALLS_A_ROUND);
      const latency = (performance.now() - start) / CALLS_A_ROUND;
      return { latency, cpu: ((await cpuTime(each.pid)) - cpu) / CALLS_A_ROUND };
    });
    const cpuOf = (name: string) => samples({ name }).map(({ cpu }) => cpu);
    printTable(
      "One `todo_update` on a plan of 20 items, in a warm process:",
      ["", "Latency, ms", "CPU time, ms", "Times the floor's", "CPU time of a cold start, ms"],
      workers.map(({ name, cold }) => [
        name,
        spread(samples({ name }).map(({ latency }) => latency)),
        spread(cpuOf(name)),
        spread(ratios(cpuOf(name), cpuOf(FLOOR))),
        figure(cold),
      ]),
    );
  });

/** CALLS changes how many each Worker gets. */
export const soak = () =>
  withWorkers(async (workers) => {
    const marks = [1, 2, 3, 4, 5].map((fifth) => (fifth * Number(process.env.CALLS ?? 100_000)) / 5);
    const rows = workers.slice(1).map(async (each) => {
      const row = [each.name];
      for (const _ of marks) {
        await Promise.all(
          Array.from({ length: SOAK_CLIENTS }, () => each.update((marks[0] ?? 0) / SOAK_CLIENTS)),
        );
        row.push(figure(await residentMegabytes(each)));
      }
      return row;
    });
    printTable(
      "The process's resident memory in MiB, after that many calls:",
      ["", ...marks.map(count)],
      await Promise.all(rows),
    );
  });
