// Every scenario over HTTP, on every server and store.

import { expect, onEveryServer, test } from "../../servers/support/fixtures.js";
import { overHttp } from "./http.js";
import { loadScenarios, runScenario, sampled } from "./scenario.js";

const scenarios = loadScenarios();

onEveryServer(() => {
  for (const [index, scenario] of scenarios.entries()) {
    test(`${scenario.file}: ${scenario.name}`, sampled(index), ({ chat }) =>
      runScenario(scenario, overHttp(chat)),
    );
  }

  test("a paste can be taken back, which no scenario does", async ({ chat }) => {
    await chat.post("/user/paste", { text: "- [ ] One\n- [ ] Two" });
    const ids = (await chat.snapshot()).todos.map(({ id }) => id);
    expect(ids).toHaveLength(2);
    expect(await chat.post("/user/undo-paste", { ids })).toMatchObject({ ok: true });
    expect(await chat.outline()).toBe("");
  });
});
