// What an app's own mistakes lead to.

import { expect, test } from "./tabs.js";

test("a bad argument from the app throws at once, and a bad listener harms nobody", async ({ open }) => {
  const tab = await open("memory");
  const seen = await tab.evaluate(async () => {
    const thrown = [
      () => plans.get(".."),
      () => plans.delete(""),
      () => plan.fork("\ud83d"),
      () => plan.export("pdf"),
      () => plan.setActivity("busy"),
      () => plan.agent(""),
      () => plan.agent("x".repeat(65)),
      () => reopen({ sync: { url: "/", token: "a.b.c" } }),
      () => reopen({ sync: { url: "/", transport: "pigeon" } }),
    ].map((mistake) => {
      try {
        return mistake();
      } catch ({ name }) {
        return name;
      }
    });
    const reported = new Set();
    window.reportError = ({ message }) => reported.add(message);
    plan.subscribe(() => {
      throw new Error("bad listener");
    });
    const [added] = await Promise.all([outcome(lay(plan, "One")), until(plan, () => titles(plan).length)]);
    return { thrown, added, reported: [...reported] };
  });
  expect(seen).toEqual({
    thrown: [...Array(7).fill("RangeError"), "TypeError", "TypeError"],
    added: "ok",
    reported: ["bad listener"],
  });
});

test("an error from one copy of the package is an instance of another copy's class", async ({ open }) => {
  const tab = await open("memory");
  const seen = await tab.evaluate(async () => {
    const { ChatplanError } = await import("/dist/chatplan.js?copy");
    const error = await plans
      .close()
      .then(plans.list)
      .catch((error) => error);
    return [ChatplanError === chatplan.ChatplanError, error instanceof ChatplanError, error instanceof Error];
  });
  expect(seen).toEqual([false, true, true]);
});
