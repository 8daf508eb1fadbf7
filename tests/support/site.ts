import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

/** The top of the checkout. */
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export interface SiteOptions {
  /** URL prefixes and the folders that they serve. `/dist/` is always `web/dist`. */
  folders?: Record<string, string>;
  /** Paths and their bodies. A path with no extension is HTML. `/` is an empty page unless given. */
  pages?: Record<string, string>;
  /** Sent with every reply, such as a `content-security-policy`. */
  headers?: Record<string, string>;
  /** Answers the paths under `/api/`. */
  api?: (request: Request) => Response | Promise<Response>;
}

export interface Site {
  /** With no trailing slash. */
  url: string;
  /** A test may add its own. */
  pages: Record<string, string>;
  close(): Promise<void>;
}

const TYPES: Record<string, string> = {
  "": "text/html; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const EMPTY_PAGE = '<!doctype html><html lang="en"><title>Test</title><link rel="icon" href="data:,"><body>';

async function passTo(api: Required<SiteOptions>["api"], request: IncomingMessage, response: ServerResponse) {
  const { method, url } = request;
  const headers = request.headers as Record<string, string>;
  const body = method === "POST" || method === "DELETE" ? await text(request) : undefined;
  const answer = await api(new Request(`http://${headers.host}${url}`, { method, headers, body }));
  response.writeHead(answer.status, Object.fromEntries(answer.headers));
  for await (const chunk of answer.body ?? []) response.write(chunk);
  response.end();
}

/** Serves the built package and a test's pages on a free loopback port. */
export async function serveSite(options: SiteOptions = {}): Promise<Site> {
  const folders = Object.entries({ "/dist/": join(ROOT, "web/dist"), ...options.folders });
  const pages: Record<string, string> = { "/": EMPTY_PAGE, ...options.pages };

  async function answer(path: string, response: ServerResponse) {
    const [prefix, folder] = folders.find(([start]) => path.startsWith(start)) ?? [];
    const body =
      pages[path] ?? (folder && (await readFile(join(folder, path.slice(prefix?.length))).catch(() => {})));
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(body === undefined ? 404 : 200, { "content-type": type, ...options.headers });
    response.end(body);
  }

  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://site");
    if (options.api && pathname.startsWith("/api/"))
      passTo(options.api, request, response).catch(() => response.destroy());
    else answer(pathname, response);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    pages,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
