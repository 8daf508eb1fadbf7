import { keptStore } from "../preferences.js";
import { createStore } from "../store.js";

/** Milliseconds for a step's work, and between two words. With no `work`, a step lasts until the user ends it. */
export const PACES = {
  relaxed: { label: "Relaxed", work: 4500, word: 28 },
  fast: { label: "Fast", work: 0, word: 0 },
  manual: { label: "Step by step", work: undefined, word: 0 },
} as const;

export type Pace = keyof typeof PACES;

export const pace = keptStore("pace", toPace);

export function toPace(name: unknown): Pace {
  return typeof name === "string" && Object.hasOwn(PACES, name) ? (name as Pace) : "relaxed";
}

/** The steps that the tour is in the middle of, oldest first, each with the function that ends it. */
export const atWork = createStore<readonly { chatId: string; finish: () => void }[]>([]);

/** Stands in for the time that real work takes. It follows a change of pace at once. */
export function takeTime(chatId: string, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const schedule = () => {
      clearTimeout(timer);
      const duration = PACES[pace.get()].work;
      if (duration !== undefined) timer = setTimeout(finish, duration);
    };
    const unsubscribe = pace.subscribe(schedule);
    const finish = () => {
      clearTimeout(timer);
      unsubscribe();
      signal?.removeEventListener("abort", finish);
      atWork.set(atWork.get().filter((step) => step.finish !== finish));
      resolve();
    };
    atWork.set([...atWork.get(), { chatId, finish }]);
    signal?.addEventListener("abort", finish);
    if (signal?.aborted) finish();
    else schedule();
  });
}
