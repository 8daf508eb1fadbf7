import { basename } from "node:path";
import { minify } from "terser";

export interface Script {
  code: string;
  map: string;
}

/**
 * Minifies esbuild's output again, with a source map that still leads to the sources. Terser inlines what is used
 * once and picks names that compress better, which saves about 3% gzipped.
 */
export async function shrink(path: string, script: Script): Promise<Script> {
  const { code, map } = await minify(script.code, {
    module: true,
    ecma: 2020,
    compress: { passes: 2 },
    sourceMap: { content: script.map, includeSources: true, url: `${basename(path)}.map` },
  });
  if (!code || typeof map !== "string") throw new Error(`terser gave nothing for ${path}`);
  return { code, map };
}
