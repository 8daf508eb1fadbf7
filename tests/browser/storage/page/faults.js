const STEPS = [
  [IDBFactory, ["open"]],
  [IDBDatabase, ["transaction"]],
  [IDBObjectStore, ["get", "getAll", "put", "delete"]],
  [IDBTransaction, ["commit"]],
];

/**
 * Runs `work` with its nth use of IndexedDB failing: by throwing, or by its transaction aborting right after.
 * Gives what came of the work, and the method that failed if the work got that far.
 */
export async function failAt(nth, manner, work) {
  let count = 0;
  let failed;
  const undo = STEPS.flatMap(([{ prototype }, names]) =>
    names.map((name) => {
      const real = prototype[name];
      prototype[name] = function (...args) {
        if (++count !== nth) return real.apply(this, args);
        failed = name;
        if (manner === "throw" || name === "open") throw new DOMException("injected", "UnknownError");
        if (name === "commit") return this.abort();
        const made = real.apply(this, args);
        (made.transaction ?? made).abort();
        return made;
      };
      return () => Object.assign(prototype, { [name]: real });
    }),
  );
  try {
    return { result: await work(), failed };
  } finally {
    for (const step of undo) step();
  }
}

/** Runs `work` with this tab's time passing fifty times as fast, for a wait that can end only by time-out. */
export async function hurry(work) {
  const [wait, now] = [setTimeout, performance.now.bind(performance)];
  const start = now();
  window.setTimeout = (action, milliseconds) => wait(action, milliseconds / 50);
  performance.now = () => start + (now() - start) * 50;
  try {
    return await work();
  } finally {
    window.setTimeout = wait;
    delete performance.now;
  }
}
