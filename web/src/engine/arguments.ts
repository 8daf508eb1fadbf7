import { MAX_CALL, MAX_DEPTH, MAX_IMPORT } from "../generated/limits.js";
import type { Arguments, FileArgument } from "./protocol.js";

/**
 * Captures a caller's arguments. A string is passed as the text it is. This turns away only what is surely
 * past a limit; the engine measures the rest exactly, and words every refusal.
 */
export function captureArguments(value: unknown): Arguments {
  if (value === undefined) return {};
  if (typeof value === "string") return captureText(value, MAX_CALL);
  try {
    const fault = findFault(value);
    if (fault) return { fault };
    const text: string | undefined = JSON.stringify(value);
    return text === undefined ? { fault: "value" } : captureText(text, MAX_CALL);
  } catch {
    // A BigInt, or a getter or toJSON that throws.
    return { fault: "value" };
  }
}

/** Captures a file to import. Bytes stay bytes, since the engine tells their encoding. */
export function captureFile(file: string | ArrayBuffer | ArrayBufferView): FileArgument {
  if (typeof file === "string") return captureText(file, MAX_IMPORT);
  if (typeof file?.byteLength !== "number") return { fault: "value" };
  if (file.byteLength > MAX_IMPORT) return { fault: "size" };
  const bytes = ArrayBuffer.isView(file)
    ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength)
    : new Uint8Array(file);
  // The caller may change its own before the call has had its turn.
  return { bytes: bytes.slice() };
}

/** A code unit is at least one byte. */
const captureText = (args: string, limit: number): Arguments =>
  args.length > limit ? { fault: "size" } : { args };

/** Walks level by level, and stops as soon as the least that the JSON could take is past a limit. */
function findFault(root: unknown): Arguments["fault"] {
  let size = 0;
  let next: object[] = [];
  const fits = (value: unknown, overhead: number) => {
    if (typeof value === "object" && value !== null) next.push(value);
    size += overhead + (typeof value === "string" ? value.length : 0);
    return size <= MAX_CALL;
  };
  fits(root, 0);
  for (let depth = 1; next.length > 0; depth++) {
    if (depth > MAX_DEPTH) return "depth";
    const level = next;
    next = [];
    for (const parent of level) if (!everyMember(parent, fits)) return "size";
  }
  return undefined;
}

function everyMember(parent: object, fits: (value: unknown, overhead: number) => boolean): boolean {
  // Listing the keys of these would itself copy them.
  if (ArrayBuffer.isView(parent)) return fits(0, parent.byteLength);
  if (Array.isArray(parent)) return parent.length <= MAX_CALL && !parent.some((value) => !fits(value, 2));
  return Object.keys(parent).every((key) => {
    const value = (parent as Record<string, unknown>)[key];
    return value === undefined || fits(value, key.length + 4);
  });
}
