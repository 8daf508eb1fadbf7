// Who may do what in a chat, which only the app can say.

import { ChatplanError } from "../model/error.js";
import type { Role } from "../model/types.js";
import { admitOrigin } from "./origin.js";
import type { Authorize, ServingOptions } from "./types.js";

const ROLES: readonly Role[] = ["agent", "user", "steer", "read"];

export const mayEdit = (roles: readonly string[]): boolean => roles.some((role) => role !== "read");

/** The roles that the app gives a request, which may be none. */
export async function askApp(
  authorize: Authorize | undefined,
  request: Request,
  chatId: string,
): Promise<Role[]> {
  let given: unknown;
  try {
    given = await authorize?.(request, chatId);
  } catch (cause) {
    // Whatever its code, the app's error is not for the page, which keeps its changes and tries again.
    throw new ChatplanError("unavailable", "authorize failed.", { cause });
  }
  // A string has `includes` too, and "no user" would pass for a role.
  return Array.isArray(given) ? ROLES.filter((role) => given.includes(role)) : [];
}

/** Rejects with `denied` unless the request's sender may edit the chat. */
export async function requireEditor(
  { authorize, origins = [] }: ServingOptions,
  request: Request,
  chatId: string,
): Promise<void> {
  if (!authorize) throw new ChatplanError("denied", "The server has no authorize, so it lets nobody in.");
  // A link from another site to one of the app's pages is a GET.
  if (request.method !== "GET" && !admitOrigin(request, origins)) {
    throw new ChatplanError(
      "denied",
      "The request comes from another origin, which the server does not list.",
    );
  }
  if (!mayEdit(await askApp(authorize, request, chatId))) {
    throw new ChatplanError("denied", "The app does not let this request edit this chat.");
  }
}
