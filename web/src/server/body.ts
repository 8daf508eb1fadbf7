import { MAX_FRAME } from "../generated/limits.js";
import { tooLarge, unreadable } from "./failures.js";

/** Throws for a body that is announced as too long, before any of it is read. */
export function checkLength(request: Request): void {
  if (Number(request.headers.get("content-length")) > MAX_FRAME) throw tooLarge();
}

/** Reads a frame, and stops at the first piece past the limit. */
export async function readFrame(request: Request, limit = MAX_FRAME): Promise<string> {
  const reader = request.body?.getReader();
  if (!reader) return "";
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  let text = "";
  try {
    for (let size = 0; size <= limit; ) {
      const { done, value } = await reader.read();
      if (done) return text + decoder.decode();
      size += value.byteLength;
      text += decoder.decode(value, { stream: true });
    }
  } catch {
    throw unreadable("it was cut off, or is not UTF-8");
  }
  throw tooLarge(limit);
}
