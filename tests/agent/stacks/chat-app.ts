// The README's example without Next.js around it, so that it can run beside each version of the AI SDK.

import { cp, mkdir, readFile, symlink } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { Postgres } from "../../support/postgres.js";
import { ROOT, serveSite } from "../../support/site.js";
import type { Model } from "../model-server.js";
import type { App } from "./apps.js";

const EXAMPLE = "web/examples/next-postgres";
const DRIVERS = join(ROOT, "tests/servers/drivers");

const BORROWED = { pg: DRIVERS, "@types/pg": DRIVERS, "@types/react": ROOT };

const SERVER = `
  export * as chat from "./app/api/chat/route";
  export * as plans from "./app/api/plans/[...path]/route";
  export { loadMessages, pool } from "./lib/chats";
  export { userOf } from "./lib/session";`;

const PAGE = `
  import { createRoot } from "react-dom/client";
  import { Chat } from "./app/chat";
  createRoot(document.querySelector("div")).render(<Chat {...await (await fetch("/api/props")).json()} />);`;

/** Gives the folder of a copy in the app, which borrows the packages that the app has no need of otherwise. */
export async function copyChatApp(app: App): Promise<string> {
  const folder = join(app.folder, crypto.randomUUID());
  await cp(join(ROOT, EXAMPLE), folder, {
    recursive: true,
    filter: (path) => !/(node_modules|\.next)$/.test(path),
  });
  await mkdir(join(folder, "node_modules/@types"), { recursive: true });
  for (const [name, from] of Object.entries(BORROWED)) {
    await symlink(join(from, "node_modules", name), join(folder, "node_modules", name));
  }
  return folder;
}

/** Makes the example's own table, and gives the database's URL. */
export async function databaseOfChatApp(postgres: Postgres): Promise<string> {
  const connectionString = await postgres.createDatabase();
  const client = new (createRequire(join(DRIVERS, "package.json"))("pg").Client)({ connectionString });
  await client.connect();
  await client.query(await readFile(join(ROOT, EXAMPLE, "schema.sql"), "utf8"));
  await client.end();
  return connectionString;
}

export async function startChatApp(app: App, model: Model) {
  const folder = await copyChatApp(app);
  const postgres = await Postgres.start();
  const env = { DATABASE_URL: await databaseOfChatApp(postgres), MODEL_URL: model.url };
  const bundle = (contents: string, outfile: string, more: object) =>
    build({
      stdin: { contents, loader: "tsx", resolveDir: folder },
      outfile: join(folder, outfile),
      bundle: true,
      format: "esm",
      ...more,
    });
  await bundle(SERVER, "server.mjs", {
    platform: "node",
    packages: "external",
    define: { "process.env": JSON.stringify(env) },
  });
  const alias = {
    react: join(ROOT, "node_modules/react"),
    "react-dom": join(ROOT, "node_modules/react-dom"),
  };
  await bundle(PAGE, "public/page.js", { alias, jsx: "automatic" });
  await cp(join(app.folder, "node_modules/chatplan/web/dist/plan.wasm"), join(folder, "public/plan.wasm"));

  const { chat, plans, loadMessages, pool, userOf } = await import(
    pathToFileURL(join(folder, "server.mjs")).href
  );
  async function api(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    if (pathname !== "/api/props") return (pathname === "/api/chat" ? chat : plans)[request.method](request);
    const account = userOf(request.headers);
    return Response.json({ id: "chat", account, stored: await loadMessages("chat", account) });
  }
  const html = await readFile(join(import.meta.dirname, "page.html"), "utf8");
  const site = await serveSite({
    pages: { "/app/": html },
    folders: { "/app/": join(folder, "public") },
    api,
  });
  async function close() {
    await site.close();
    await pool.end();
    await postgres.destroy();
  }
  return { url: `${site.url}/app/`, close };
}
