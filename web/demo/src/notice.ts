import { createStore } from "./store.js";

/** The last thing to say that belongs to no single answer, until the user dismisses it. */
export const notice = createStore<{ text: string; failure: boolean } | undefined>(undefined);

export function tell(text: string): void {
  notice.set({ text, failure: false });
}

export function warn(text: string): void {
  notice.set({ text, failure: true });
}

export function messageOf(error: unknown): string {
  return String(Object(error).message ?? error);
}

/** For `catch`: shows what was being done and why it failed. */
export function report(what: string): (error: unknown) => void {
  return (error) => warn(`${what}: ${messageOf(error)}`);
}
