// Every other framework, in one file so that they are installed once.

import { agUiCases } from "../stories/ag-ui-cases.js";
import { assistantUiCases, cloudflareCases } from "../stories/example-pages.js";
import { langchainCases } from "../stories/langchain-cases.js";
import { playAll } from "../stories/play.js";
import { compile, testIn } from "./apps.js";

process.env.LANGSMITH_TRACING = "false";
process.env.COPILOTKIT_TELEMETRY_DISABLED = "true";

const test = testIn("frameworks").extend({
  agUi: [async ({ app }, use) => use(await app.load("tests/agent/stacks/ag-ui.ts")), { scope: "worker" }],
  langchain: [
    async ({ app }, use) => use(await app.load("tests/agent/stacks/langchain.ts")),
    { scope: "worker" },
  ],
  stacks: ({ agUi, langchain }, use) => use({ ...agUi.STACKS, ...langchain.STACKS }),
});

// The root's compiler leaves these out, since it lacks their frameworks.
test("the adapters and their examples are well typed", async ({ app }) => {
  for (const folder of ["web/src", "web/examples"]) await app.copy(folder);
  await compile(app, [
    "web/src/agent/ag-ui/index.ts",
    "web/src/agent/langchain/index.ts",
    "web/examples/ag-ui/threads.ts",
    "web/examples/langchain/route.ts",
    "web/examples/assistant-ui/page.tsx",
    "web/examples/assistant-ui/route.ts",
    "web/examples/cloudflare-agent/page.tsx",
  ]);
  await compile(app, ["web/examples/cloudflare-agent/worker.ts"], "@cloudflare/workers-types");
});

playAll(test, ["AG-UI", "AG-UI under CopilotKit", "LangChain"]);
test.describe("AG-UI", () => agUiCases(test));
test.describe("LangChain", () => langchainCases(test));
test.describe("assistant-ui", () => assistantUiCases(test));
test.describe("AIChatAgent", () => cloudflareCases(test));
