import type { ModelRequest, Move } from "../../agent/model-server.js";

const STEPS = ["Draft it", "Translate it", "Publish it"];

/**
 * A model that plans three steps and works as the instructions say, with one call a step. It learns of ids and
 * edits only from what it is told. `started` gets each title.
 */
export function diligent(started: string[], whileWorking?: () => Promise<unknown>) {
  const all = (text: string, pattern: RegExp) =>
    [...text.matchAll(pattern)].map(([, id, title]) => ({ id, title }));
  return ({ messages }: ModelRequest): Move => {
    if (messages.length === 1) {
      const todos = STEPS.map((title, index) => ({ title, status: index ? "pending" : "in_progress" }));
      return {
        text: "Planning.",
        calls: [{ name: "todo_write", args: { groups: [{ title: "The post is out", todos }] } }],
      };
    }
    const told = messages.map(({ text }) => text).join("\n");
    const over = [
      ...all(told, /^(\w{6}) "(.*)" is done/gm),
      ...all(told, /The user removed (\w{6}) "(.*?)"/g),
    ];
    const known = [...all(told, /^(\w{6}) \w+: (.*)/gm), ...all(told, /The user added (\w{6}) "(.*?)"/g)];
    const [first, next] = known.filter(({ id }) => !over.some((other) => other.id === id));
    if (!first) return { text: "All finished." };
    if (!started.includes(first.title)) started.push(first.title);
    const args =
      told.includes(`${first.id} "${first.title}" is in_progress`) || told.includes(`${first.id} in_progress`)
        ? { id: first.id, status: "done", next: next?.id }
        : { id: first.id, status: "in_progress" };
    return { calls: [{ name: "todo_update", args }], pause: whileWorking };
  };
}

/** A promise for a model to pause on, and the function that lets it go on. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { pause: () => opened, open };
}
