let latest: WebAssembly.Memory | undefined;

// The package does not give out its engine's memory.
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = (async (module: WebAssembly.Module, imports: WebAssembly.Imports) => {
  const instance = await instantiate(module, imports);
  latest = instance.exports.mem as WebAssembly.Memory;
  return instance;
}) as typeof instantiate;

/** The size in MiB of the engine that was started last. It never shrinks, so this is also its peak. */
export const wasmMemory = (): number => (latest?.buffer.byteLength ?? Number.NaN) / 2 ** 20;
