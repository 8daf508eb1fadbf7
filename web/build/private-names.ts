import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { SOURCES } from "./files.js";

interface Names {
  /** Properties that the bundle uses only on its own objects, and never names in a string. */
  readonly own: string;
  /** The private properties of what it takes in from others, as a pattern. */
  readonly bundled: string;
  /** The files that declare what it shares with apps, other bundles, other tabs, the engine or storage. */
  readonly shared: readonly string[];
}

/** The build shortens these, which a minifier cannot know to be safe. A name that is left out only costs a few bytes. */
const BY_BUNDLE: Record<string, Names> = {
  chatplan: {
    own: `access admit admitted adopt alive announce answered ask assume borrow chatIds chatOf claim counts
      deleteOnServer demand displaced doubt edited engine expiry follow followTurn forget greeted hadLease hear
      hearActivity hearServer hearTab hurry importObject inCall inquire isAsAssumed isGone latest leaving listener look
      make markDenied mirror noteAccess noted notify nudge numbers opened outcome own pin ping planOf polled prepare pump
      quietMs rehearsed replica require requireAccess rest restart row running shown shutOut startOrStop
      stopLingering store takeOver touched unwatch use wanted watched woke worksHere wrote`,
    // Go's program calls `_makeFuncWrapper` and reads `_pendingEvent` by name.
    bundled: "_(?:exitPromise|goRefCounts|idPool|ids|inst|resolveExitPromise|resume|values)",
    shared: [
      "model/types.ts",
      "model/turn.ts",
      "model/summary.ts",
      "engine/protocol.ts",
      "generated/public.ts",
      "generated/records.ts",
      "plans/options.ts",
      "storage/options.ts",
      "storage/store.ts",
    ],
  },
  panel: {
    own: `active adoptProperties clearing connection control dismissed draft draw editors edits enqueue entry epoch
      failure fieldWanted firstShown folds follow hasText host kind label lastAdded may memory noteScroll notice notify offset
      opened pasted places press puttingBack redrawRows refresh remade rows say setOpen shutOut siblings speech stale
      steering subject summary viewers visited was words`,
    // Lit's.
    bundled: "_\\$.*",
    shared: ["model/types.ts", "panel/api.ts", "panel/locales/en.ts"],
  },
};

/** Matches the properties that a bundle may shorten, if it has any. It rejects if one has become shared. */
export async function privateNames(bundle: string): Promise<RegExp | undefined> {
  if (!BY_BUNDLE[bundle]) return undefined;
  const { own, bundled, shared } = BY_BUNDLE[bundle];
  const names = own.split(/\s+/).join("|");
  const declaration = new RegExp(`(?:^\\s*|readonly |[{;] )(${names})\\??[:(]`, "m");
  for (const path of shared) {
    const name = declaration.exec(await readFile(join(SOURCES, path), "utf8"))?.[1];
    if (name) throw new Error(`${path} has a property "${name}", so take it out of private-names.ts`);
  }
  return new RegExp(`^(?:${bundled}|${names})$`);
}
