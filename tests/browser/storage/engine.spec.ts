// How the engine is found, loaded and restarted, and what reaches it.

import { execFileSync } from "node:child_process";
import { MAX_CALL, MAX_DEPTH, MAX_IMPORT } from "../../../web/src/generated/limits.js";
import { launchOptions } from "../../support/chromium.js";
import { ROOT } from "../../support/site.js";
import { expect, serveTabs, test } from "./tabs.js";

test("the engine loads at the first call, once a page, and again after a failure", async ({
  open,
  context,
}) => {
  const replies = [
    (route) => route.abort(),
    (route) => route.fulfill({ status: 404 }),
    (route) => route.fulfill({ contentType: "text/html", body: "<!doctype html>" }),
    (route) => route.fulfill({ contentType: "application/wasm", body: Buffer.from("\0asm\x01\0\0\0") }),
    (route) => route.fulfill({ contentType: "application/octet-stream", path: `${ROOT}/web/dist/plan.wasm` }),
  ];
  let requests = 0;
  await context.route("**/plan.wasm", (route) => replies[requests++](route));
  const tab = await open();
  await tab.evaluate(() => Promise.all([plan.ready(), plans.list()]));
  expect(requests).toBe(0);

  for (const cause of [/plan\.wasm.*fetch/, /plan\.wasm.*404/, /plan\.wasm.*magic word/, /same release/]) {
    const failure = await tab.evaluate(() => lay(plan, "Lost").catch(({ code, message }) => [code, message]));
    expect(failure).toEqual(["engine", expect.stringMatching(cause)]);
  }
  const after = await tab.evaluate(async () => {
    await Promise.all([lay(plan, "One"), lay(plans.get("other"), "Two"), reopen().preload()]);
    return [titles(plan), plan.status().error];
  });
  expect([after, requests]).toEqual([[["One"], undefined], 5]);
});

test("warming writes nothing, and leaves the first change only the head to read", async ({ open }) => {
  const tab = await open();
  const seen = await tab.evaluate(async () => {
    const ids = ["watched", "unused", "latest", "reached for"];
    for (const id of ids) await lay(plans.get(id), "One");
    await plans.close();
    const before = JSON.stringify(await dump());
    const fresh = reopen();
    const [watched] = ids.slice(0, 3).map((id) => fresh.get(id));
    watched.subscribe(() => {});
    await fresh.preload();
    await Promise.all([fresh.get("reached for").warm(), fresh.get("empty").warm()]);
    const unchanged = before === JSON.stringify(await dump());

    const { getAll } = IDBObjectStore.prototype;
    const loaded = new Set();
    IDBObjectStore.prototype.getAll = function (range) {
      loaded.add(range.lower.split('"')[1]);
      return getAll.call(this, range);
    };
    for (const id of ids) await fresh.get(id).user.add({ title: "Mine" });
    const broken = reopen({ wasm: "/none" }).get("chat");
    return [unchanged, [...loaded], await outcome(broken.warm()), broken.status().error];
  });
  expect(seen).toEqual([true, ["unused"], "ok", undefined]);
});

test("the engine can be given as a URL, as bytes or as a module", async ({ open }) => {
  const tab = await open();
  const outcomes = await tab.evaluate(async () => {
    const bytes = await (await fetch("/dist/plan.wasm")).arrayBuffer();
    const sources = [
      "/dist/plan.wasm",
      bytes,
      new Uint8Array(bytes),
      await WebAssembly.compile(bytes),
      "/none",
    ];
    return Promise.all(sources.map((wasm) => outcome(reopen({ wasm }).get("chat").call("todo_list"))));
  });
  expect(outcomes).toEqual(["ok", "ok", "ok", "ok", "rejected engine"]);
});

test("an engine of another protocol is named as the cause", async ({ open, context }) => {
  await context.route("**/chatplan.js", async (route) => {
    const body = (await (await route.fetch()).text()).replace("{v:1,", "{v:99,");
    await route.fulfill({ contentType: "text/javascript", body });
  });
  const tab = await open();
  const failure = await tab.evaluate(() => plans.preload().catch(({ code, message }) => [code, message]));
  expect(failure).toEqual(["engine", expect.stringContaining("same release")]);
});

for (const death of ["exit", "trap"]) {
  test(`after the engine's ${death} that call fails, and the others go on from storage`, async ({ open }) => {
    const tab = await open();
    const seen = await tab.evaluate(async (death) => {
      const { instantiate } = WebAssembly;
      let doomed = false;
      WebAssembly.instantiate = (module, { gojs }) => {
        const answer = gojs["syscall/js.stringVal"];
        gojs["syscall/js.stringVal"] = (sp) => {
          if (!doomed) return answer(sp);
          doomed = false;
          if (death === "trap") throw new WebAssembly.RuntimeError("unreachable");
          gojs["runtime.wasmExit"](sp);
        };
        return instantiate(module, { gojs });
      };
      await lay(plan, "One");
      doomed = true;
      const calls = [plan, plans.get("other"), plan].map(({ user }, n) => user.add({ title: `Call ${n}` }));
      return [await Promise.all(calls.map(outcome)), titles(plan)];
    }, death);
    expect(seen).toEqual([
      ["rejected engine", "ok", "ok"],
      ["One", "Call 2"],
    ]);
  });
}

test("each limit on a call holds at its value and one past it", async ({ open }) => {
  const tab = await open();
  const outcomes = await tab.evaluate(
    async ([size, depth, file]) => {
      const list = (args) => outcome(plan.call("todo_list", args));
      const both = async (make, limit) => [await make(limit), await make(limit + 1)];
      const nested = (levels) => Array.from({ length: levels - 1 }).reduce((x) => ({ x }), {});
      const wide = (bytes) => "ñ".repeat(1000) + "x".repeat(bytes - 2008);
      const markdown = (bytes) => new TextEncoder().encode("- [ ] One\n".padEnd(bytes));
      return {
        size: await both((n) => list({ x: "x".repeat(n - 8) }), size),
        bytes: await both((n) => list(`{"x":"${wide(n)}"}`), size),
        depth: await both((n) => list(nested(n)), depth),
        depthOfText: await both((n) => list(JSON.stringify(nested(n))), depth),
        file: await both((n) => outcome(plans.get(`${n}`).import(markdown(n))), file),
        far: [
          await list({ x: "x".repeat(30e6) }),
          await list(nested(200_000)),
          await list("[".repeat(200_000)),
        ],
        odd: [await list({ x: 1n }), await outcome(plan.call(undefined)), await outcome(plan.user.add())],
        halfPair: await outcome(plan.call("todo_list", '{"x":"\ud83d"}', { callId: "\ud83d" })),
      };
    },
    [MAX_CALL, MAX_DEPTH, MAX_IMPORT],
  );
  const held = ["ok", "limit"];
  expect(outcomes).toEqual({
    ...{ size: held, bytes: held, depth: held, depthOfText: held, file: held },
    far: ["limit", "limit", "limit"],
    odd: ["invalid_argument", "unknown_tool", "invalid_argument"],
    halfPair: "ok",
  });
});

test("it works on plain HTTP under a strict CSP, and adds no globals", async ({ playwright }) => {
  const site = await serveTabs({
    headers: {
      "content-security-policy":
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; require-trusted-types-for 'script'",
    },
  });
  // Loopback counts as secure, so it gets a name that does not.
  const args = ["--host-resolver-rules=MAP plain.test 127.0.0.1", "--no-proxy-server"];
  const browser = await playwright.chromium.launch(launchOptions(...args));
  const page = await browser.newPage();
  await page.goto(site.url.replace("127.0.0.1", "plain.test"));
  const seen = await page.evaluate(async () => {
    const before = new Set(Reflect.ownKeys(window));
    const { createPlans } = await import("/dist/chatplan.js");
    const { ok } = await createPlans().get("chat").user.add({ title: "One" });
    return { ok, secure: isSecureContext, added: Reflect.ownKeys(window).filter((key) => !before.has(key)) };
  });
  await Promise.all([browser.close(), site.close()]);
  expect(seen).toEqual({ ok: true, secure: false, added: [] });
});

test("in Node it adds no globals, and lets the process end without being closed", () => {
  const script = `
    const before = new Set(Reflect.ownKeys(globalThis));
    const { createPlans, memoryStorage } = await import("chatplan");
    const plan = createPlans({ storage: memoryStorage() }).get("chat");
    plan.subscribe(() => {});
    plan.setActivity("working");
    const { ok } = await plan.user.add({ title: "One" });
    const { code } = await createPlans().get("chat").ready().catch((error) => error);
    const added = Reflect.ownKeys(globalThis).filter((key) => typeof key === "string" && !before.has(key));
    console.log(JSON.stringify({ ok, code, added }));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: ROOT,
    timeout: 50_000,
  });
  expect(JSON.parse(String(output))).toEqual({ ok: true, code: "unavailable", added: [] });
});

test("a plan that nothing refers to is freed, and one that is held or watched is not", async ({ open }) => {
  const tab = await open("memory");
  await tab.evaluate(async () => {
    window.refs = [];
    window.heard = 0;
    await lay(plan, "Held");
    plans.get("watched").subscribe(() => heard++);
    for (let n = 0; n < 100; n++) {
      await lay(plans.get(`chat ${n}`), `Step ${n}`);
      refs.push(new WeakRef(plans.get(`chat ${n}`)));
    }
  });
  const alive = () =>
    tab.requestGC().then(() => tab.evaluate(() => refs.filter((ref) => ref.deref()).length));
  await expect.poll(alive).toBe(16);
  const after = await tab.evaluate(async () => {
    heard = 0;
    await Promise.all([lay(plans.get("watched"), "One"), plans.get("chat 0").ready()]);
    return [heard, plans.get("chat") === plan, titles(plan), titles(plans.get("chat 0"))];
  });
  expect(after).toEqual([1, true, ["Held"], ["Step 0"]]);
});
