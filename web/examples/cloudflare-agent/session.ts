// Stands in for your sign-in: each browser's secret cookie is an account, with one chat that is named after it.

const SESSION = /(?:^|; )session=([^;]+)/;

async function accountOf(secret: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(secret));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const secretOf = (request: Request) => SESSION.exec(request.headers.get("cookie") ?? "")?.[1];

export async function ownsChat(request: Request, chatId: string): Promise<boolean> {
  const secret = secretOf(request);
  return secret !== undefined && chatId === (await accountOf(secret));
}

/** Answers with the visitor's account, which is a new one if they had none. */
export async function signIn(request: Request): Promise<Response> {
  const secret = secretOf(request) ?? crypto.randomUUID();
  const cookie = `session=${secret}; Path=/; HttpOnly; SameSite=Lax; Max-Age=31536000`;
  return new Response(await accountOf(secret), {
    headers: { "set-cookie": cookie, "cache-control": "no-store" },
  });
}
