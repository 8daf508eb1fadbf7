import { Directive, directive } from "lit/directive.js";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { html } from "lit/html.js";
import { type Chunk, type Keyed, rechunk } from "./rechunk.js";

export interface ChunkedList<T> {
  entries: readonly T[];
  /** How many entries make a chunk. */
  size: number;
  /** While this stays the same, only entries that are new objects are drawn. */
  epoch: number;
  draw: (entry: T) => unknown;
  /** About how many rows an entry takes: its height until it has been on screen. */
  rows: (entry: T) => number;
}

const ROW_EMS = 2.3;

function drawChunk<T extends Keyed>({ entries }: Chunk<T>, { epoch, draw, rows }: ChunkedList<T>) {
  const height = () => entries.reduce((sum, entry) => sum + rows(entry), 0) * ROW_EMS;
  // Set as a property, because a strict content security policy refuses the style attribute.
  // And only once, because the browser gives up scroll anchoring when it changes.
  return html`<div class="chunk" .style=${guard([], () => `contain-intrinsic-block-size:auto ${height()}em`)}>
    ${repeat(
      entries,
      (entry) => entry.id,
      (entry) => guard([entry, epoch], () => draw(entry)),
    )}
  </div>`;
}

class Chunked<T extends Keyed> extends Directive {
  #chunks: readonly Chunk<T>[] = [];

  render(list: ChunkedList<T>) {
    this.#chunks = rechunk(this.#chunks, list.entries, list.size);
    return repeat(
      this.#chunks,
      (chunk) => chunk.key,
      (chunk) => guard([chunk, list.epoch], () => drawChunk(chunk, list)),
    );
  }
}

/**
 * Draws a list in chunks, so that neither Lit nor the browser's layout visits the rows of a chunk that
 * did not change. Every row stays in the page, for find-in-page and screen readers.
 */
export const chunked = directive(Chunked) as <T extends Keyed>(list: ChunkedList<T>) => unknown;
