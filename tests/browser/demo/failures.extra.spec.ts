import { createServer, type RequestListener } from "node:http";
import { listen } from "../../../web/demo/server/site.js";
import type { Move } from "../../agent/model-server.js";
import { PROVIDERS } from "./demo-page.js";
import { expect, test } from "./fixtures.js";
import { gate } from "./scripts.js";

const key = "right-key";
const WRITE = { name: "todo_write", args: { groups: [{ title: "The post is out", todos: ["Draft it"] }] } };

for (const provider of PROVIDERS) {
  test(`${provider}: each way for a reply to fail is named, changes nothing and can be tried again`, async ({
    demo,
    model,
    page,
  }) => {
    await page.clock.install();
    await demo.useModel({ provider, address: model.url, key });
    const speaking = gate();
    model.play([{ text: "Half of an answer", pause: speaking.pause, drop: "reset" }]);
    await demo.send("Write the post");
    await expect(demo.log).toContainText("Half");
    speaking.open();
    await expect(demo.failure).toContainText("was cut in the middle of the answer");

    const failures: [Move, string][] = [
      [{ calls: [WRITE], drop: "end" }, "closed the stream before the answer was complete"],
      [{ error: { status: 429, message: "Slow down." } }, "Wait a minute and try again"],
      [{ text: "Half of an answer", drop: "end" }, "closed the stream before the answer was complete"],
      [{ error: { status: 503, message: "Overloaded." } }, "has a fault of its own (503): “Overloaded.”"],
      [{ error: { status: 400, message: "No tools." } }, "Check that the model can call tools"],
      [{ text: "A long answer", truncated: true }, "at the model's token limit"],
      [{}, "The model sent an empty reply"],
      [{ calls: [WRITE], truncated: true }, "at the model's token limit"],
    ];
    for (const [move, message] of failures) {
      model.play([move]);
      await demo.button("Try again").click();
      await expect(demo.failure).toContainText(message);
    }

    model.play([{ text: "Thinking about it", pause: gate().pause }]);
    await demo.button("Try again").click();
    await expect(demo.log).toContainText("Thinking");
    await expect(async () => {
      await page.clock.fastForward("03:00");
      await expect(demo.failure).toContainText("sent nothing for 3 minutes", { timeout: 1000 });
    }).toPass();
    await model.requests.at(-1).closed;
    await expect(demo.rows()).toHaveCount(0);

    model.play([{ text: "Here it is." }]);
    await demo.button("Try again").click();
    await expect(demo.log.locator(".answer")).toHaveText("Here it is.");
    expect(model.rejections).toEqual([]);
  });
}

test("a server that is no model is named, and so is one that never answers", async ({ demo, page }) => {
  let answer: RequestListener = (request) => request.destroy();
  const server = createServer((request, response) => {
    response.setHeader("access-control-allow-origin", "*").setHeader("access-control-allow-headers", "*");
    if (request.method === "OPTIONS") response.end();
    else answer(request, response);
  });
  await page.clock.install();
  await demo.useModel({ address: `http://127.0.0.1:${await listen(server, 0)}/v1` });
  await demo.send("Hello");
  await expect(demo.failure).toContainText("or it reset the connection");

  for (const [type, body, message] of [
    ["text/html", "<h1>Welcome</h1>", "answered with a web page"],
    ["text/event-stream", "", "sent an empty reply"],
    ["text/event-stream", "data: hello\n\n", "could not be read"],
  ]) {
    answer = (_, response) => response.writeHead(200, { "content-type": type }).end(body);
    await demo.button("Try again").click();
    await expect(demo.failure).toContainText(message);
  }

  const asked = gate();
  answer = asked.open;
  await demo.button("Try again").click();
  await asked.pause();
  await page.clock.fastForward("00:30");
  await expect(demo.log.getByRole("status")).toContainText("Still waiting for 127.0.0.1");
  await page.clock.fastForward("03:00");
  await expect(demo.failure).toContainText("sent nothing for 3 minutes");
  await page.reload();
  await expect(demo.failure).toContainText("sent nothing for 3 minutes");
  server.close().closeAllConnections();
});

test("a model that goes round in circles is stopped, and can be let go on", async ({ demo, model, page }) => {
  model.play(() => ({ calls: [{ name: "todo_list" }] }));
  await demo.useModel({ address: model.url, key, remember: true });
  await demo.send("Hello");
  await expect(demo.failure).toContainText("stopped after 50 requests");
  expect(model.requests).toHaveLength(50);
  await page.reload();
  model.play([{ text: "Sorry." }]);
  await demo.button("Try again").click();
  await expect(demo.log).toContainText("Sorry.");
  expect(model.requests[50].messages.filter(({ role }) => role === "tool")).toHaveLength(50);
});

test("a model with nothing to add after its last step has not failed", async ({ demo, model }) => {
  const groups = [{ title: "The post is out", todos: [{ title: "Draft it", status: "done" }] }];
  model.play([{ calls: [{ name: "todo_write", args: { groups } }] }, {}]);
  await demo.useModel({ provider: "Anthropic", address: model.url, key });
  await demo.send("Write the post");
  await demo.expectIdle();
  expect(model.requests).toHaveLength(2);
});
