import type { Intent, Outcome } from "../engine/protocol.js";
import type { Activities } from "./activity.js";
import type { Replica } from "./replica.js";

/** What sync needs of a chat. `Chat` says what each method does. */
export interface SyncedChat {
  readonly id: string;
  readonly replica: Replica;
  readonly activity: Activities;
  readonly watched: boolean;
  run(intent: Intent): Promise<Outcome>;
  look(): Promise<void>;
  noteAccess(denied: boolean, isNews: boolean): void;
}
