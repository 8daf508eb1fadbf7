/** Only these become anchors. Any other scheme could run a script or start a program. */
export const isWebAddress = (url: string | undefined): url is string =>
  /^https?:\/\//i.test(url ?? "") && URL.canParse(url ?? "");

/** Brackets count only in pairs, so that an address can stand in parentheses or in a Markdown link. */
const ADDRESS = /\bhttps?:\/\/(?:[^\s<>"`()[\]“”«»。、，]|\([^\s<>"()]*\)|\[[^\s<>"[\]]*\])+/gi;

const PUNCTUATION = ".,;:!?'’*…";

/** Splits a note at its web addresses: the pieces at odd places are addresses, and all join up to the note. */
export function splitAtAddresses(note: string): string[] {
  const pieces: string[] = [];
  let at = 0;
  for (const { 0: found, index } of note.matchAll(ADDRESS)) {
    let end = found.length;
    while (PUNCTUATION.includes(found.charAt(end - 1))) end--;
    const address = found.slice(0, end);
    if (!isWebAddress(address)) continue;
    pieces.push(note.slice(at, index), address);
    at = index + end;
  }
  return [...pieces, note.slice(at)];
}
