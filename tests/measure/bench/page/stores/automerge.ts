// One change appended for each change, over a compact save. Texts are immutable strings, which cost far
// less than Automerge's default of collaborative text. The engine is a file of its own, not base64.

import * as Automerge from "@automerge/automerge/slim";
import { type Kept, now, type Task } from "../workload.js";
import { openLog } from "./log.js";

type Fields = Record<string, Automerge.ImmutableString>;
type Content = { tasks: { fields: Fields; todos: Fields[] }[] };

let started: Promise<void> | undefined;
const start = () => (started ??= Automerge.initializeWasm("/automerge.wasm"));

const mapValues = <T>(row: object, convert: (value: string) => T) =>
  Object.fromEntries(Object.entries(row).map(([name, value]) => [name, convert(value)]));
const toFields = (row: object) => mapValues(row, (text) => new Automerge.ImmutableString(text));

export async function create(name: string, tasks: readonly Task[]): Promise<Kept> {
  await start();
  const content = tasks.map(({ todos, ...group }) => ({
    fields: toFields(group),
    todos: todos.map(toFields),
  }));
  await (await openLog(name)).append(Automerge.save(Automerge.from({ tasks: content })));
  return open(name);
}

export async function open(name: string): Promise<Kept> {
  const engine = start();
  const log = await openLog<Uint8Array>(name);
  const chunks = await log.read();
  await engine;
  let doc = Automerge.load<Content>(concatenate(chunks));
  const places = new Map(
    doc.tasks.flatMap(({ todos }, task) =>
      todos.map(({ id }, step) => [String(id), { task, step }] as const),
    ),
  );
  return {
    tasks: () =>
      doc.tasks.map(({ fields, todos }) => ({
        ...mapValues(fields, String),
        todos: todos.map((step) => mapValues(step, String)),
      })) as unknown as Task[],
    setStatus(id, status) {
      const { task = -1, step = -1 } = places.get(id) ?? {};
      doc = Automerge.change(doc, ({ tasks }) => {
        Object.assign(tasks[task]?.todos[step] as Fields, toFields({ status, updatedAt: now() }));
      });
      return log.append(Automerge.getLastLocalChange(doc) as Uint8Array);
    },
  };
}

function concatenate(chunks: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}
