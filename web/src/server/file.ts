import { captureFile } from "../engine/arguments.js";
import type { FileArgument } from "../engine/protocol.js";
import { MAX_IMPORT } from "../generated/limits.js";

interface NodeBuffer {
  from(data: string | Uint8Array): { length: number; toString(encoding: "base64"): string };
}

/** Captures a file or a frame as bytes. Node's own base64 is many times as quick as a page's. */
export function captureLargeFile(file: Parameters<typeof captureFile>[0]): FileArgument {
  const { Buffer } = globalThis as { Buffer?: NodeBuffer };
  const isPlain = typeof file === "string" || file instanceof Uint8Array;
  if (!isPlain || file.length === 0 || file.length > MAX_IMPORT) return captureFile(file);
  if (!Buffer) return captureFile(typeof file === "string" ? new TextEncoder().encode(file) : file);
  const bytes = Buffer.from(file);
  return bytes.length > MAX_IMPORT ? { fault: "size" } : { bytes: bytes.toString("base64") };
}
