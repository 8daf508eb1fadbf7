import { exec } from "node:child_process";
import { promisify } from "node:util";
import type { AgentPlan } from "chatplan";
import { type Check, type PlanStreamOptions, planTurn } from "chatplan/ai-sdk";

/** A step that edited a file is done only if the tests in `folder` pass. */
function testsPass(folder: string): Check {
  return async ({ item, signal }) => {
    if (!item.work?.some(({ tool }) => tool === "edit_file")) return undefined;
    try {
      await promisify(exec)("npm test", { cwd: folder, signal, timeout: 600_000 });
      return true;
    } catch (error) {
      const { code, stdout, stderr } = Object(error);
      // With no exit code, the tests did not run to their end.
      if (typeof code !== "number") throw error;
      return `The tests fail:\n${`${stdout}${stderr}`.slice(-2_000)}`;
    }
  };
}

export function answerWithTests(plan: AgentPlan, folder: string, options: PlanStreamOptions) {
  return planTurn(plan, { ...options, check: testsPass(folder) });
}
