// Prints the milliseconds that a new process takes for its first call: first-call.js DRIVER DATABASE CHAT ID

import { createPlanServer } from "../../../web/dist/server.js";
import { openStore } from "../../servers/apps/stores.js";

const [driver, database, chatId, id] = process.argv.slice(2);
const { store, close } = openStore(driver, database, { durable: true });
const start = performance.now();
const result = await createPlanServer({ store })
  .get(chatId)
  .call("todo_update", { id, note: crypto.randomUUID() });
if (!result.ok) throw new Error(result.text);
console.log(performance.now() - start);
await close();
