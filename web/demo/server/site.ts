import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { forwardRequest, forwardSocket } from "./forward.js";
import type { SyncServer } from "./sync-server.js";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Site {
  /** The built demo. */
  root: string;
  /** Requests wait while it starts. With none, the demo keeps its plans in the browser. */
  sync?: Promise<SyncServer | undefined>;
}

/** Serves the demo, and its sync server under the same origin. It reads `site` on every request. */
export function createSite(site: Site): Server {
  const server = createServer((request, response) => {
    answer(site, request, response).catch((error) => text(response, 500, String(error)));
  });
  server.on("upgrade", async (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    const sync = await site.sync;
    if (sync && isLoopback(request)) forwardSocket(sync.port, request, socket, head);
    else socket.destroy();
  });
  return server;
}

/** Listens on loopback and gives the port, which the system picks when `port` is 0. */
export async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

async function answer(site: Site, request: IncomingMessage, response: ServerResponse) {
  if (!isLoopback(request)) return text(response, 403, "The demo answers at 127.0.0.1 and localhost only.");
  const url = new URL(`http://${request.headers.host}${request.url}`);
  if (!/^\/(api|v1)\//.test(url.pathname)) return sendFile(site.root, url.pathname, response);
  const sync = await site.sync;
  // Not an error status, which a browser would print in red on every visit.
  if (url.pathname === "/api/sharing") return text(response, 200, sync ? "on" : "off");
  if (!sync) return text(response, 503, "There is no sync server.");
  if (url.pathname === "/api/token") return sendToken(sync, url, request, response);
  return forwardRequest(sync.port, request, response);
}

/** Another site can point a name of its own at 127.0.0.1, and would then count as the same origin. */
function isLoopback(request: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "");
}

/** A real app checks here that the signed-in user may see the chat, and as what. The demo has no users. */
async function sendToken(sync: SyncServer, url: URL, request: IncomingMessage, response: ServerResponse) {
  if (request.method !== "POST" || request.headers.origin !== url.origin) {
    return text(response, 403, "Tokens are for the demo's own page.");
  }
  const chat = url.searchParams.get("chat");
  if (!chat) return text(response, 400, "Name a chat: /api/token?chat=ID.");
  text(response, 200, await sync.token(chat, url.searchParams.get("as") === "guest"));
}

/** `URL` has already resolved every `..` in `path`, and nothing is decoded after it. */
async function sendFile(root: string, path: string, response: ServerResponse) {
  const file = join(root, path === "/" ? "index.html" : path);
  const content = await readFile(file).catch(() => undefined);
  if (!content) return text(response, 404, "Not found.");
  response.writeHead(200, {
    "Content-Type": TYPES[extname(file)] ?? "application/octet-stream",
    "Cache-Control": path.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache",
    "Content-Security-Policy": "frame-ancestors 'none'",
  });
  response.end(content);
}

function text(response: ServerResponse, status: number, body: string): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store" });
  response.end(body);
}
