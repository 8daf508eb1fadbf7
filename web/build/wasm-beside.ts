import { basename } from "node:path";
import type { Plugin } from "esbuild";

/** Each binary stays a module of its own, beside the script: a Worker cannot compile Wasm itself. */
export const wasmBeside: Plugin = {
  name: "wasm-beside",
  setup(bundler) {
    bundler.onResolve({ filter: /\.wasm(\.js)?$/ }, ({ path }) => ({
      path: `./${basename(path)}`,
      external: true,
    }));
  },
};
