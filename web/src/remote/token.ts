import { SignJWT } from "jose/jwt/sign";
import { checkChatId } from "../model/chat-id.js";
import type { Role } from "../model/types.js";

export interface TokenOptions {
  /** The server's `CHATPLAN_SECRET`. It must never reach a browser. */
  secret: string;
  /** The one chat that the token opens. */
  chat: string;
  roles: readonly Role[];
  /** An hour unless given. A token cannot be revoked, so keep it short. */
  ttlSeconds?: number;
}

const ROLES: readonly string[] = ["agent", "user", "steer", "read"] satisfies Role[];
const MIN_SECRET_BYTES = 32;

/** Signs a token for a chatplan server. Options that no server would accept throw a `RangeError`. */
export function signToken({ secret, chat, roles, ttlSeconds = 3600 }: TokenOptions): Promise<string> {
  checkChatId(chat);
  const key = new TextEncoder().encode(typeof secret === "string" ? secret : "");
  if (key.length < MIN_SECRET_BYTES) {
    throw new RangeError(`The secret must be text of at least ${MIN_SECRET_BYTES} bytes.`);
  }
  if (!Array.isArray(roles) || roles.length === 0 || !roles.every((role) => ROLES.includes(role))) {
    throw new RangeError(`The roles must be a list of one or more of ${ROLES.join(", ")}.`);
  }
  if (!Number.isFinite(ttlSeconds) || ttlSeconds <= 0) throw new RangeError("ttlSeconds must be above 0.");
  return new SignJWT({ chat, roles })
    .setProtectedHeader({ alg: "HS256", typ: "JWT" })
    .setExpirationTime(Math.ceil(Date.now() / 1000 + ttlSeconds))
    .sign(key);
}
