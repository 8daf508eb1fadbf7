import type { Draft } from "./memory.js";

const LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/;

/**
 * The lines that a paste would leave in the field, if it holds several: what was typed around the caret is part
 * of the first and the last. What they mean is for the engine to say.
 */
export function pastedLines(event: ClipboardEvent): Draft[] | undefined {
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  if (!LINE_BREAK.test(pasted.trim())) return undefined;
  const { value, selectionStart, selectionEnd } = event.target as HTMLInputElement;
  const text = value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0);
  // A line that the user began is an item for certain, where a list might have it for prose.
  const begun = Boolean(value.slice(0, selectionStart ?? 0).trim());
  return text.split(LINE_BREAK).map((title, place) => ({ title, note: "", pasted: place > 0 || !begun }));
}
