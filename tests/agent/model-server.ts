// A model on loopback that follows a script and speaks OpenAI's two wire formats and Anthropic's.
//
//   const model = await startModel([{ calls: [{ name: "todo_list" }] }, { text: "Done." }]);
//   createOpenAICompatible({ baseURL: model.url, … }); createAnthropic({ baseURL: model.url, … });
//   new OpenAI({ baseURL: model.url }); new Anthropic({ baseURL: model.origin });

import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { anthropic } from "./wire/anthropic.js";
import { openai } from "./wire/openai.js";
import { responses } from "./wire/responses.js";
import { BadRequest, type Prompt, type Said, signatureOf, type Wire } from "./wire/wire.js";

export interface Move {
  /** Comes first, in Anthropic's format and the Responses API. It is refused later if the history before it changed. */
  thinking?: string;
  text?: string;
  /** `args` that are a string go out as they are. An id is made up unless one is given. */
  calls?: { name: string; args?: unknown; id?: string }[];
  /** In Anthropic's streamed format, web searches that the provider runs before the text and the calls. */
  searches?: Said["searches"];
  /** Ends for lack of tokens. */
  truncated?: boolean;
  /** In Anthropic's format, another stop reason, such as `refusal`. */
  stop?: string;
  /** Streams up to the middle of the last text or call, and goes on when this resolves. */
  pause?: () => Promise<unknown>;
  /** After the pause, if any: `reset` breaks the connection, and `end` closes it as if all was sent. */
  drop?: "reset" | "end";
  /** Answers with this HTTP error instead. */
  error?: { status: number; message: string };
}

export interface ModelRequest extends Prompt {
  format: Wire["format"];
  headers: IncomingMessage["headers"];
  body: Record<string, unknown>;
  /** Resolves when the reply is complete or the client has hung up. */
  closed: Promise<unknown>;
}

type Player = (request: ModelRequest) => Move | Promise<Move>;

/** One function that plays every move, or a move for each request in turn. */
export type Script = Player | (Move | Player)[];

export type Model = Awaited<ReturnType<typeof startModel>>;

const WIRES: Record<string, Wire> = {
  "/v1/chat/completions": openai,
  "/v1/responses": responses,
  "/v1/messages": anthropic,
};

/** With `apiKey`, any other key gets 401. */
export async function startModel(script: Script = [], { apiKey }: { apiKey?: string } = {}) {
  /** The requests that were accepted. */
  const requests: ModelRequest[] = [];
  /** Why each of the others was not. A test should end with none that it did not expect. */
  const rejections: string[] = [];
  let player = playerOf(script);
  let settle = async () => {};
  let callCount = 0;
  let responseCount = 0;

  async function answer(wire: Wire, incoming: IncomingMessage, response: ServerResponse) {
    const { headers } = incoming;
    const body = (await json(incoming)) as Record<string, unknown>;
    if (apiKey !== undefined && wire.key(headers) !== apiKey) throw new BadRequest("Invalid API key.", 401);
    const closed = once(response, "close");
    const request = { ...wire.read(body, headers), format: wire.format, headers, body, closed };
    requests.push(request);
    await settle();
    const move = await player(request);
    await settle();
    if (move.error)
      return sendJson(response, move.error.status, wire.error(move.error.status, move.error.message));
    const calls = (move.calls ?? []).map(({ name, args = {}, id = `call_${++callCount}` }) => {
      return { id, name, args: typeof args === "string" ? args : JSON.stringify(args) };
    });
    const said: Said = {
      id: ++responseCount,
      model: request.model,
      thinking: move.thinking ? { text: move.thinking, signature: signatureOf(request.messages) } : undefined,
      text: move.text ?? "",
      calls,
      truncated: !!move.truncated,
      stop: move.stop,
      searches: move.searches,
    };
    if (body.stream) await sendEvents(response, wire.stream(said), move);
    else sendJson(response, 200, wire.whole(said));
  }

  const server = createServer((incoming, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader(
      "access-control-allow-headers",
      incoming.headers["access-control-request-headers"] ?? "*",
    );
    if (incoming.method === "OPTIONS") return void response.writeHead(204).end();
    const path = incoming.url?.split("?")[0] ?? "";
    const wire = WIRES[path];
    if (!wire) return sendJson(response, 404, openai.error(404, `Unknown path ${path}.`));
    answer(wire, incoming, response).catch((error) => {
      rejections.push(error.message);
      // A script's own fault is a 400 too, since clients retry a 500.
      const status = error instanceof BadRequest ? error.status : 400;
      if (response.headersSent) response.destroy();
      else sendJson(response, status, wire.error(status, error.message));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    origin,
    url: `${origin}/v1`,
    requests,
    rejections,
    /** Replaces the script. */
    play(next: Script) {
      player = playerOf(next);
    },
    /** Has `wait` awaited before and after each move, for a test whose plan is a synced copy. */
    around(wait: () => Promise<void>) {
      settle = wait;
    },
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

function playerOf(script: Script): Player {
  if (!Array.isArray(script)) return script;
  const moves = [...script];
  return (request) => {
    const move = moves.shift();
    if (!move) throw new BadRequest("The script has no move left.");
    return typeof move === "function" ? move(request) : move;
  };
}

function sendJson(response: ServerResponse, status: number, body: unknown) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

async function sendEvents(response: ServerResponse, [head, tail]: [string, string], { pause, drop }: Move) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  await new Promise((sent) => response.write(head, sent));
  await pause?.();
  if (drop === "reset") response.destroy();
  else response.end(drop ? "" : tail);
}
