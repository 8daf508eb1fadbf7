import { createStore, type Store } from "./store.js";

const FORMAT = 1;

const keyOf = (name: string) => `chatplan-demo.${name}`;

function stored(name: string): { format?: number; value?: unknown } {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

export function readPreference(name: string): unknown {
  const { format, value } = stored(name);
  return format === FORMAT ? value : undefined;
}

/** Returns false if the browser would not store it, or a newer release's value is in its place. */
export function writePreference(name: string, value: unknown): boolean {
  if ((stored(name).format ?? FORMAT) > FORMAT) return false;
  try {
    if (value === undefined) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify({ format: FORMAT, value }));
    return true;
  } catch {
    return false;
  }
}

/** A store that outlives a reload and is the same in every tab. `parse` gets whatever was stored. */
export function keptStore<T>(name: string, parse: (value: unknown) => T): Store<T> {
  const store = createStore(parse(readPreference(name)));
  addEventListener("storage", ({ key }) => {
    if (key === keyOf(name)) store.set(parse(readPreference(name)));
  });
  return {
    ...store,
    set(value) {
      writePreference(name, value);
      store.set(value);
    },
  };
}
