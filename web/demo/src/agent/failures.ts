import { APICallError, InvalidResponseDataError, JSONParseError, TypeValidationError } from "ai";
import { messageOf } from "../notice.js";
import type { Endpoint } from "./endpoint.js";

/** A model that sends nothing for this long is given up on. */
export const SILENCE_MINUTES = 3;

const CHECK_ADDRESS = "Check the address in the model settings: it usually ends in /v1.";

/** The failures that no SDK reports. Each text follows the server's name. */
const FAULTS = {
  silence: `sent nothing for ${SILENCE_MINUTES} minutes. Check that the model is loaded and not stuck, then try again.`,
  webPage: `answered with a web page, not a model's reply. ${CHECK_ADDRESS}`,
  noReply: `sent an empty reply. ${CHECK_ADDRESS}`,
  closedEarly:
    "closed the stream before the answer was complete. Try again, and check the server's log if it repeats.",
  tokenLimit:
    "cut the answer off at the model's token limit. Try again, raise the limit on the server, or start a new chat if this one is long.",
  filtered: "declined to answer, or its content filter stopped the answer. Reword your message.",
};

export class ModelFault extends Error {
  constructor(readonly fault: keyof typeof FAULTS) {
    super(FAULTS[fault]);
  }
}

/** Says why a request to the model failed, and what to try. */
export function explain(error: unknown, endpoint: Endpoint): string {
  const { host } = new URL(endpoint.address);
  const call = APICallError.isInstance(error) ? error : undefined;
  const cause = call?.cause ?? error;
  const status = call?.statusCode;
  const said = `“${messageOf(error).slice(0, 300)}”`;
  if (cause instanceof ModelFault) return `${host} ${cause.message}`;
  if (status && status >= 400) return `${host} ${explainStatus(status, said, endpoint)}`;
  if (cause instanceof TypeError) {
    if (status)
      return `The connection to ${host} was cut in the middle of the answer. Check the server and the network, then try again.`;
    // A browser does not say which of these it was.
    return `Could not reach ${host}, or it reset the connection. Check that the address is a model's API, that the server is running, and that it allows requests from ${location.origin} (CORS).`;
  }
  if (InvalidResponseDataError.isInstance(error)) return `${host} ${FAULTS.closedEarly}`;
  if (JSONParseError.isInstance(error) || TypeValidationError.isInstance(error)) {
    return `The reply from ${host} could not be read. Check that the provider in the model settings is the one that it speaks.`;
  }
  return `${host} reported an error: ${said} Try again.`;
}

function explainStatus(status: number, said: string, { key }: Endpoint): string {
  if (status === 401 || status === 403) {
    return key
      ? `refused the API key (${status}). Check it in the model settings.`
      : "needs an API key. Enter it in the model settings: a reload forgets it unless you ask to remember it.";
  }
  if (status === 404 || status === 405) {
    return `has no such route or model (${status}). Check the model's name, and the address, which usually ends in /v1.`;
  }
  if (status === 429)
    return `is limiting requests (429): ${said} Wait a minute and try again, or check your quota.`;
  if (status >= 500) return `has a fault of its own (${status}): ${said} Try again in a moment.`;
  return `refused the request (${status}): ${said} Check that the model can call tools, or start a new chat if this one is too long for it.`;
}
