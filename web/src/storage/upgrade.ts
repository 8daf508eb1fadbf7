import { RECORD_FORMAT } from "../generated/formats.js";
import type { Head } from "../generated/records.js";

/** What an older format packs into texts, with spaces between the names. */
interface Packed {
  readonly roles?: string;
  readonly buried?: string;
}

export const isOfOlderFormat = (head: Head | undefined): boolean =>
  head !== undefined && head.format < RECORD_FORMAT;

/**
 * A head as far as the page reads it without the engine, which alone stores. An older format's nodes need
 * nothing, since they differ in no member that is drawn. The engine's side is plan/internal/record/upgrade.go.
 */
export function upgradeHead(head: Head): Head {
  if (!isOfOlderFormat(head)) return head;
  const { roles, buried } = head as Packed;
  const unpack = (packed?: string) => packed?.split(" ").filter(Boolean);
  return { ...head, roles: unpack(roles), deleted: unpack(buried) };
}
