// The AIChatAgent example as a bare workerd can run it. It serves the page's files, since it has no assets. It
// refuses a Worker's connections to loopback, so the model is a mock in the Worker, which the test gives its answers.

import { agentPlans } from "chatplan/cloudflare";
import html from "./public/index.html" with { type: "bytes" };
import script from "./public/page.js" with { type: "bytes" };
import engine from "./public/plan.bin" with { type: "bytes" };
import example, { ChatAgent as ExampleAgent } from "./worker.ts";

/** With routes of the app's own. */
export class ChatAgent extends ExampleAgent {
  onRequest({ url }) {
    const misuses = { "no-agent": () => agentPlans({}, {}), "no-authorize": () => agentPlans(this, {}) };
    try {
      misuses[url.split("/").at(-1)]?.();
      this.resetTurnState();
      return new Response("The turn is reset.");
    } catch ({ message }) {
      return new Response(message);
    }
  }
}

const FILES = {
  "/app/index.html": [html, "text/html"],
  "/app/page.js": [script, "text/javascript"],
  "/app/plan.wasm": [engine, "application/wasm"],
};

/** The model's requests. `unsent` is what the test has answered, and `null` ends an answer. */
const requests = [];

globalThis.fetch = async (_url, { body, signal }) => {
  const request = { body: JSON.parse(body), unsent: [], aborted: false };
  requests.push(request);
  signal.addEventListener("abort", () => Object.assign(request, { aborted: true }));
  const stream = new ReadableStream({
    async pull(controller) {
      // One request of a Worker cannot resolve another's promise.
      while (request.unsent.length === 0 && !request.aborted) await scheduler.wait(10);
      signal.throwIfAborted();
      const text = request.unsent.shift();
      if (text === null) controller.close();
      else controller.enqueue(new TextEncoder().encode(text));
    },
  });
  return new Response(stream, { headers: { "content-type": "text/event-stream" } });
};

export default {
  async fetch(request, env) {
    const { pathname } = new URL(request.url);
    if (pathname === "/model") {
      if (request.method === "POST") requests.at(-1).unsent.push(...(await request.json()));
      return Response.json(requests);
    }
    const [body, type] = FILES[pathname] ?? [];
    return body ? new Response(body, { headers: { "content-type": type } }) : example.fetch(request, env);
  },
};
