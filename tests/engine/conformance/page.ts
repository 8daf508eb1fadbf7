import type { Page } from "@playwright/test";
import { callPlan } from "./dispatch.js";
import type { Driver } from "./scenario.js";

type Tab = Pick<Page, "evaluate">;

/**
 * Readies a page that can import the package, and gives a driver for each chat. Two engines take turns, so
 * every step starts from what the other one stored.
 */
export async function drivePage(tab: Tab): Promise<(chatId: string) => Driver> {
  await tab.evaluate(`import("/dist/chatplan.js").then(({ createPlans }) => {
    const engines = [createPlans(), createPlans()];
    window.step = async (json) => {
      const [chatId, turn, call] = JSON.parse(json);
      const plan = engines[turn % 2].get(chatId);
      return JSON.stringify([await (${callPlan})(plan, call), plan.snapshot()]);
    };
  })`);
  return (chatId) => {
    let turn = 0;
    let last = [undefined, { revision: 0, groups: [], todos: [] }];
    return {
      async run(call) {
        last = JSON.parse(await tab.evaluate((json) => step(json), JSON.stringify([chatId, turn++, call])));
        return last[0];
      },
      snapshot: async () => last[1],
    };
  };
}
