import { MAX_CHAT_ID, MAX_NAME } from "../generated/limits.js";

/** Throws a `RangeError` for an id that is too long, or that a URL could not carry. */
export function checkChatId(chatId: string): void {
  const fault = faultOf(chatId, MAX_CHAT_ID);
  if (fault) throw new RangeError(`A chat id ${fault}.`);
}

export const isChatId = (chatId: unknown): chatId is string => !faultOf(chatId, MAX_CHAT_ID);

/** The same for an agent's name, which is a part of its routes. */
export function checkAgentName(name: string): void {
  const fault = faultOf(name, MAX_NAME);
  if (fault) throw new RangeError(`An agent's name ${fault}.`);
}

function faultOf(name: unknown, limit: number): string | undefined {
  if (typeof name !== "string") return `must be a string, not ${typeof name}`;
  if (name === "" || name === "." || name === "..") return `cannot be "${name}"`;
  if (name.length > 2 * limit || [...name].length > limit) return `can have at most ${limit} code points`;
  return /\p{Surrogate}/u.test(name) ? "cannot hold half of a surrogate pair" : undefined;
}
