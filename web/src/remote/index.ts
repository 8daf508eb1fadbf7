// For an agent on a server. It needs only fetch and Web Crypto, so it runs in Node and in a Worker.

export type { Role } from "../model/types.js";
export { type RemoteOptions, type RemotePlan, remotePlan } from "./plan.js";
export { signToken, type TokenOptions } from "./token.js";
