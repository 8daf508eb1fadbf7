/** plan.wasm, gzipped and in base64. web/build/package.ts writes it. */
declare const packed: string;
export default packed;
