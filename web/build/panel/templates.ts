import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Plugin, transform } from "esbuild";

const STYLES = /css`([^`]*)`/;
const BETWEEN_TAGS = /(?<=[>}`])\n\s*(?=<[/a-z]|\$\{)/g;
const BETWEEN_ATTRIBUTES = /\n\s*(?=[.?@]?[a-z-]+=["$])/g;

const PRIVATE_PROPERTY = /--_[a-z]+/g;
/** esbuild keeps these within a custom property's value and a function's arguments. A string matches too, to be kept. */
const SPARE_SPACES = /("[^"]*")|(?<=[,:]) /g;

/** The private custom properties of all the style sheets in a folder. A property's place here is its short name. */
async function privateProperties(folder: string): Promise<string[]> {
  const files = (await readdir(folder)).sort();
  const sources = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
  return [...new Set(sources.join().match(PRIVATE_PROPERTY))];
}

async function minifyStyles(source: string, folder: string): Promise<string> {
  const { code } = await transform(STYLES.exec(source)?.[1] ?? "", { loader: "css", minify: true });
  const properties = await privateProperties(folder);
  const shorten = (name: string) => `--_${properties.indexOf(name).toString(36)}`;
  const styles = code.trim().replace(SPARE_SPACES, "$1").replace(PRIVATE_PROPERTY, shorten);
  return source.replace(STYLES, () => `css\`${styles}\``);
}

/**
 * esbuild leaves the text of template literals alone. This minifies the panel's styles, and drops the line
 * breaks of its markup, each of which would be a text node in every row.
 */
export const compactTemplates: Plugin = {
  name: "compact-templates",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]panel[\\/]((styles|views)[\\/][\w-]+|chunks)\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      const contents = STYLES.test(source)
        ? await minifyStyles(source, dirname(path))
        : source.replace(BETWEEN_TAGS, "").replace(BETWEEN_ATTRIBUTES, " ");
      return { contents, loader: "ts" };
    });
  },
};
