import { Chat } from "@ai-sdk/react";
import { mergeTests } from "@playwright/test";
import { planTransport } from "chatplan/ai-sdk";
import { chatRoutes } from "../../web/examples/remote/route.js";
import { titles } from "../servers/support/chat.js";
import { test as withServer } from "../servers/support/fixtures.js";
import { ASK, begin, expect, results, told, test as withModel } from "./fixtures.js";
import { openaiModel, overHttp, viaRoute } from "./transports.js";

const test = mergeTests(withModel, withServer);

const routesOf = (model, { url, secret }) =>
  chatRoutes({
    model: openaiModel(model),
    url,
    secret,
    ownsChat: async (request) => request.headers.get("cookie") !== "stranger",
  });

test("only a chat's owner gets an answer, a token or a deletion", async ({ model, server, chat }) => {
  const routes = routesOf(model, server);
  const body = JSON.stringify({ id: chat.id, messages: [] });
  const from = (cookie) =>
    new Request("http://127.0.0.1/api/chat", { method: "POST", body, headers: { cookie } });
  await chat.write("Trip", "Book");

  for (const route of Object.values(routes))
    expect((await route(from("stranger"), chat.id)).status).toBe(403);
  const token = await (await routes.pageToken(from("owner"), chat.id)).text();
  expect(titles((await chat.request("GET", "", { token })).json)).toEqual(["Book"]);
  await routes.DELETE(from("owner"), chat.id);
  expect(await chat.outline()).toBe("");
});

test("an agent on a server reconciles and rewinds, with a plain transport in the page", async ({
  model,
  server,
  chat,
}) => {
  const transport = overHttp(routesOf(model, server).POST);
  const page = new Chat({ id: chat.id, transport });
  const stored = async () => titles((await chat.request("GET")).json);

  model.play([{ calls: [begin("Book", "Pack")] }, { text: "Done." }, { text: "Later." }, { text: "Four." }]);
  await page.sendMessage({ text: "Go" });
  await page.sendMessage({ text: "What is two and two" });
  expect(await stored()).toEqual(["Book", "Pack"]);
  expect(model.requests).toHaveLength(4);
  expect(model.requests[2].messages.at(-1)).toMatchObject({
    role: "user",
    text: expect.stringContaining("Pack"),
  });

  model.play([{ calls: [begin("Stay home")] }, { text: "Done." }, { text: "Later." }]);
  await page.regenerate({ messageId: page.messages[1].id });
  expect([page.status, await stored()]).toEqual(["ready", ["Stay home"]]);
});

test("planTransport keeps a remote plan: it tells the user's edits, and rewinds", async ({ model, chat }) => {
  const plan = chat.agent();
  const page = new Chat({
    id: chat.id,
    transport: planTransport(viaRoute(openaiModel(model)), { get: () => plan }),
  });
  const stored = async () => (await chat.request("GET")).json;

  model.play([{ calls: [begin("Book", "Pack")] }, ASK]);
  await page.sendMessage({ text: "Go" });
  const [, pack] = (await stored()).groups[0].todos;
  await chat.request("POST", "/user/remove", { body: { id: pack.id } });

  model.play([{ calls: [begin("Fly", "Pack")] }, ASK]);
  await page.regenerate();
  expect(told(model.requests[2]).at(-1)).toContain("Pack");
  expect(results(model.requests[3])).toEqual([expect.stringContaining("Fly")]);
  expect([page.status, titles(await stored())]).toEqual(["ready", ["Fly"]]);
});
