import { CLOSE_CODES } from "../generated/failures.js";
import { ChatplanError, type ErrorCode } from "../model/error.js";
import { BAD_ANSWER, type Closing } from "./wire.js";

const MEANINGS: Record<number, [code: ErrorCode, message: string]> = {
  [CLOSE_CODES.invalid_argument]: ["unavailable", "The server could not read a frame."],
  [CLOSE_CODES.unauthorized]: ["denied", "The server refused the token or the cookie."],
  [CLOSE_CODES.forbidden]: ["denied", "The server does not allow this page to sync this chat."],
  [CLOSE_CODES.expired]: ["denied", "The fresh token had expired too."],
  [CLOSE_CODES.outdated]: [
    "outdated",
    "The server and this page are of different versions. Update the older.",
  ],
  [CLOSE_CODES.damaged]: [
    "damaged_on_server",
    "The plan is damaged on the server. This device keeps its copy.",
  ],
  [CLOSE_CODES.limit]: ["unavailable", "A frame was too large for the server."],
  [BAD_ANSWER]: ["unavailable", "The server failed."],
};

/** Nothing, for a close code that says no more than "offline". */
export function errorOf({ code, reason }: Closing): ChatplanError | undefined {
  const meaning = MEANINGS[code];
  return meaning && new ChatplanError(meaning[0], reason ? `${meaning[1]} (${reason})` : meaning[1]);
}
