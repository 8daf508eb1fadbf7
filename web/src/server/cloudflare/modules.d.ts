/** A Worker cannot compile Wasm itself. Its bundler makes a module of each binary that is imported. */
declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}
