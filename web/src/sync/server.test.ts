import { createServer } from "node:http";
import { expect, test } from "@playwright/test";
import { deleteOnServer } from "./server.js";

test("a deletion goes to the chat's route with its token, and each failure has its code", async () => {
  const requests = [];
  let status = 204;
  const server = createServer(({ method, url, headers }, response) => {
    requests.push([method, url, headers.authorization]);
    response.writeHead(status, { connection: "close" }).end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const options = { url: `http://127.0.0.1:${server.address().port}/base/`, token: async () => "a.b.c" };
  const failure = (more = {}) =>
    deleteOnServer({ ...options, ...more }, "a/b ñ").catch((error) => error.code);

  expect(await failure()).toBeUndefined();
  expect(await failure({ token: () => "not\na token" })).toBe("denied");
  expect(await failure({ token: () => Promise.reject(new TypeError("no network")) })).toBe("unavailable");
  expect(await failure({ token: () => null })).toBe("denied");
  expect(await failure({ token: undefined, transport: "http" })).toBeUndefined();
  expect(requests).toEqual([
    ["DELETE", "/base/v1/chats/a%2Fb%20%C3%B1", "Bearer a.b.c"],
    ["POST", "/base/v1/chats/a%2Fb%20%C3%B1/delete", undefined],
  ]);
  for (const [answer, code] of [
    [200, "unavailable"],
    [401, "denied"],
    [403, "denied"],
    [409, "outdated"],
    [500, "unavailable"],
  ]) {
    status = answer;
    expect(await failure()).toBe(code);
  }
  await new Promise((resolve) => server.close(resolve));
  expect(await failure()).toBe("unavailable");
});
