import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Plugin } from "esbuild";

/** The name at the start of a member of the strings, with its colon unless the member is shorthand. */
const NAME = /^ {2}(\w+)(:|(?=,$))/gm;
const STRINGS = /(?<=: PanelStrings = )\{$(.*)^\};$/ms;

const namesIn = (source: string) => [...source.matchAll(NAME)].map(([, name]) => name).join();

/** A translation has the same names as the English texts. The bundle has them once, and a translation as a list. */
export const translationsAsLists: Plugin = {
  name: "translations-as-lists",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]panel[\\/]locales[\\/]\w+\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      const members = STRINGS.exec(source)?.[1];
      if (!members) return undefined;
      if (namesIn(members) !== namesIn(await readFile(join(dirname(path), "en.ts"), "utf8")))
        throw new Error(`${path} must have its texts in the order of en.ts`);
      const texts = members.replace(NAME, (member, _name, colon) => (colon ? "" : member));
      const named = `Object.fromEntries([${texts}].map((text, place) => [Object.keys(en)[place], text]));`;
      return {
        contents: `${source.replace(STRINGS, () => named)}import { en } from "./en.js";`,
        loader: "ts",
      };
    });
  },
};
