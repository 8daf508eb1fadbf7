import { createPlanServer, postgresStore } from "chatplan/server";
import { ownsChat, pool } from "./chats";

export const plans = createPlanServer({ store: postgresStore(pool), authorize: ownsChat });
