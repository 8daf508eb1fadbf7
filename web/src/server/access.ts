// Who may do what in a chat, which only the app can say.

import { ChatplanError } from "../model/error.js";
import type { Role } from "../model/types.js";
import { admitOrigin } from "./origin.js";
import type { Authorize, ServingOptions } from "./types.js";

const ROLES: readonly Role[] = ["agent", "user", "steer", "read"];

export const mayEdit = (roles: readonly string[]): boolean => roles.some((role) => role !== "read");

/** The roles that a request has, which may be none. `mistake` says so if that is the fault of the app's set-up. */
interface Answer {
  roles: Role[];
  mistake?: string;
}

export async function askApp(
  authorize: Authorize | undefined,
  request: Request,
  chatId: string,
): Promise<Answer> {
  if (!authorize) return { roles: [], mistake: "The server has no authorize, so it lets nobody in." };
  try {
    return answerOf(await authorize(request, chatId));
  } catch (cause) {
    // Whatever its code, the app's error is not for the page, which keeps its changes and tries again.
    throw new ChatplanError("unavailable", "authorize failed.", { cause });
  }
}

function answerOf(given: unknown): Answer {
  if (given === true) return { roles: ["user", "steer"] };
  // A string has `includes` too, and "no user" would pass for a role.
  const isList = Array.isArray(given);
  const roles = isList ? ROLES.filter((role) => given.includes(role)) : [];
  const saysNo = isList ? given.length === 0 : !given;
  if (roles.length > 0 || saysNo) return { roles };
  return { roles, mistake: `authorize must give true, false or a list of the roles ${ROLES.join(", ")}.` };
}

/** Rejects with `denied` unless the request's sender may edit the chat. */
export async function requireEditor(
  { authorize, origins = [] }: ServingOptions,
  request: Request,
  chatId: string,
): Promise<void> {
  // A link from another site to one of the app's pages is a GET.
  if (request.method !== "GET" && !admitOrigin(request, origins)) {
    throw new ChatplanError(
      "denied",
      "The request comes from another origin, which the server does not list.",
    );
  }
  const { roles, mistake } = await askApp(authorize, request, chatId);
  if (!mayEdit(roles)) {
    throw new ChatplanError("denied", mistake ?? "The app does not let this request edit this chat.");
  }
}
