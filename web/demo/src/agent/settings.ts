import { readPreference, writePreference } from "../preferences.js";
import { createStore } from "../store.js";
import { type Endpoint, parseEndpoint } from "./endpoint.js";

interface Settings {
  /** The model that answers. With none, the tour does. */
  readonly chosen?: Endpoint;
  /** What was entered for the other providers, for when the user goes back to one. */
  readonly others: readonly Endpoint[];
}

export const settings = createStore(storedSettings());

// Tabs tell each other, since a key that is not to be remembered cannot go through storage.
const otherTabs = new BroadcastChannel("chatplan-demo.settings");
otherTabs.onmessage = ({ data }: MessageEvent<Settings | "opened">) => {
  if (data !== "opened") settings.set(data);
  else if (allEndpoints().some(({ key, rememberKey }) => key && !rememberKey)) share();
};
otherTabs.postMessage("opened");

export function allEndpoints(): readonly Endpoint[] {
  const { chosen, others } = settings.get();
  return chosen ? [chosen, ...others] : others;
}

/** Returns false if the choice could not be stored, and so lasts only until the page closes. */
export function chooseEndpoint(chosen: Endpoint | undefined): boolean {
  const others = allEndpoints().filter(({ provider }) => provider !== chosen?.provider);
  settings.set({ chosen, others });
  share();
  const othersStored = writePreference("otherEndpoints", others.map(storable));
  return writePreference("endpoint", chosen && storable(chosen)) && othersStored;
}

function share(): void {
  otherTabs.postMessage(settings.get());
}

function storable(endpoint: Endpoint): Endpoint {
  return endpoint.rememberKey ? endpoint : { ...endpoint, key: "" };
}

function storedSettings(): Settings {
  const others = readPreference("otherEndpoints");
  return {
    chosen: parseEndpoint(readPreference("endpoint")),
    others: Array.isArray(others) ? others.flatMap((other) => parseEndpoint(other) ?? []) : [],
  };
}
