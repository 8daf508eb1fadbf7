import { basename } from "node:path";
import { minify } from "terser";

export interface Script {
  code: string;
  map: string;
}

/** esbuild ends a bundle with the license comment of each file that it took in. */
const LICENSES = /\/\*! Bundled license information:.*?\*\//s;

/** The same comment with each package's name and each line of the notices once. */
function withoutRepeats(comment: string): string {
  const lines = comment.split("\n").slice(1, -1);
  const words = lines.map((line) => line.replace(/^\s*\(?\*+\)?|\/\S+:$|@license/g, "").trim());
  return `/*! ${[...new Set(words)].filter(Boolean).join("\n")} */`;
}

/**
 * Minifies esbuild's output again, with a source map that still leads to the sources. Terser inlines what is used
 * once and picks names that compress better, which saves about 3% gzipped. It also shortens the properties that
 * `privateNames` matches.
 */
export async function shrink(path: string, script: Script, privateNames?: RegExp): Promise<Script> {
  const { code, map } = await minify(script.code, {
    module: true,
    ecma: 2020,
    // Hoisting functions helps gzip in the core, and harms it among the panel's templates.
    compress: {
      passes: 4,
      comparisons: false,
      lhs_constants: false,
      hoist_funs: basename(path) === "chatplan.js",
    },
    mangle: { properties: privateNames ? { regex: privateNames, builtins: true } : false },
    sourceMap: { content: script.map, includeSources: true, url: `${basename(path)}.map` },
  });
  if (!code || typeof map !== "string") throw new Error(`terser gave nothing for ${path}`);
  return { code: code.replace(LICENSES, withoutRepeats), map };
}
