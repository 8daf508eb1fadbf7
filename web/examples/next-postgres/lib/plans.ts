import { createPlanServer, postgresStore } from "chatplan/server";
import { after } from "next/server";
import { Pool } from "pg";
import { ownsChat } from "./session";

export const plans = createPlanServer({
  store: postgresStore(new Pool({ connectionString: process.env.DATABASE_URL })),
  authorize: async (_request, chatId) => ((await ownsChat(chatId)) ? ["user", "steer"] : []),
  waitUntil: after,
});
