import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { SOURCES } from "../files.js";

/**
 * Properties that only the panel's own objects have, and that it never names in a string. The build shortens them,
 * which a minifier cannot know to be safe. A name that is left out only costs a few bytes.
 */
const PRIVATE =
  `adoptProperties connection dismissed draft editors edits emit enqueue epoch failure fieldWanted
  folds follow hasText may memory noteScroll notice notify pasted places press puttingBack redrawRows refresh remade
  saving say setOpen shutOut siblings speech stale steering viewers visited was`.split(/\s+/);

/** What the panel shares with the core and with apps. */
const SHARED = ["model/types.ts", "panel/api.ts", "panel/locales/en.ts"];

/** Matches those properties, and Lit's private ones, which begin with `_$`. It rejects if one has become shared. */
export async function privateNames(): Promise<RegExp> {
  const names = PRIVATE.join("|");
  const declaration = new RegExp(`(?:^\\s*|readonly |[{;] )(${names})\\??[:(]`, "m");
  for (const path of SHARED) {
    const name = declaration.exec(await readFile(join(SOURCES, path), "utf8"))?.[1];
    if (name) throw new Error(`${path} has a property "${name}", so take it out of private-names.ts`);
  }
  return new RegExp(`^(?:_\\$.*|${names})$`);
}
