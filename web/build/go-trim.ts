// Go's wasm_exec.js serves any program. plan.wasm has no files, arguments or timers, so a page need not load those parts.

/** Each part runs from its first text up to, and not including, its second. */
const UNUSED: Record<string, readonly [from: string, until: string]> = {
  "the error of a missing system call": ["const enosys = ", "if (!globalThis.fs)"],
  "the setting of arguments": ["this.argv = ", "this.exit = "],
  "the flags of files": ["constants: {", "writeSync("],
  "the file system, but for the writing of a crash's message": ["write(fd, buf, offset", "\n\t\t};"],
  "the process, paths, and the checks for polyfills": ["if (!globalThis.process)", "const encoder = "],
  "the imports of Go's own tests": ["_gotest: {", "gojs: {"],
  "the list of timers": ["this._scheduledTimeouts = ", "const setInt64 = "],
  "the check of the instance": ["if (!(instance instanceof", "this._inst = instance"],
  "arguments and the environment": ["// Pass command line arguments", "this._inst.exports.run("],
};

/** Where Go's linker leaves room for the arguments and the environment. Zeros there say that there are none. */
const EMPTY_ARGUMENTS = 4096;

/** One function of the import object, with its name. */
const IMPORT = /^\t{5}"([\w/.]+)": \(\w+\) => \{$.*?^\t{5}\},$/gms;

function without(script: string, part: string, from: string, until: string): string {
  const start = script.indexOf(from);
  const end = script.indexOf(until, start);
  if (start < 0 || end < 0) throw new Error(`wasm_exec.js has changed: look again for ${part}`);
  return script.slice(0, start) + script.slice(end);
}

/** The script with only what this binary uses. */
export function trimmedFor(engine: WebAssembly.Module, script: string): string {
  const imported = new Set(WebAssembly.Module.imports(engine).map(({ name }) => name));
  let trimmed = script.replace(IMPORT, (source, name: string) => {
    if (!imported.has(name)) return "";
    return name.endsWith("TimeoutEvent") ? `"${name}"() {},` : source;
  });
  for (const [part, [from, until]] of Object.entries(UNUSED)) trimmed = without(trimmed, part, from, until);
  return trimmed.replace("exports.run(argc, argv)", `exports.run(0, ${EMPTY_ARGUMENTS})`);
}
