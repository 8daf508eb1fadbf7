// Every scenario over HTTP, on every server and store.

import { Chat } from "../../servers/support/chat.js";
import { onEveryServer, test } from "../../servers/support/fixtures.js";
import { overHttp } from "./http.js";
import { loadScenarios, runScenario, type Scenario } from "./scenario.js";

const scenarios: Scenario[] = loadScenarios();

onEveryServer(() => {
  for (const scenario of scenarios) {
    test(`${scenario.file}: ${scenario.name}`, ({ server }) =>
      runScenario(scenario, overHttp(new Chat(server))));
  }
});
