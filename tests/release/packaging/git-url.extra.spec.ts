import { existsSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "../../support/run.js";
import { ROOT } from "../../support/site.js";
import { expect, INSTALL_MS, QUIET, test } from "./consumer.js";

// npm clones the checkout, so this tests what is committed.
test("it installs from a git URL, where Go builds it", async ({ consumer }) => {
  test.setTimeout(INSTALL_MS);
  const app = await mkdtemp(join(consumer.folder, "git-"));
  await run(app, ["npm", "install", "--prefix", ".", ...QUIET, `git+${pathToFileURL(ROOT)}`]);
  const script = `
    import { createPlans, memoryStorage } from "chatplan";
    import "chatplan/panel";
    const plan = createPlans({ storage: memoryStorage() }).get("chat");
    console.log((await plan.call("todo_add", { group: "Task", title: "From git" })).item.title);`;
  expect(await consumer.run(app, ["node", "--input-type=module", "-e", script])).toBe("From git\n");
  expect(existsSync(join(app, "node_modules/chatplan/web/dist/types/index.d.ts"))).toBe(true);
});
