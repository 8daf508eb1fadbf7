// Stands in for your sign-in: each browser gets a secret cookie, and owns the one chat that is named after it.

export async function chatOf(request: Request): Promise<string | undefined> {
  const [, secret] = /(?:^|; )session=([^;]+)/.exec(request.headers.get("cookie") ?? "") ?? [];
  if (!secret) return undefined;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(secret));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function newSession(): Response {
  const cookie = `session=${crypto.randomUUID()}; Path=/; HttpOnly; SameSite=Lax; Max-Age=31536000`;
  return new Response(null, { status: 303, headers: { location: "/", "set-cookie": cookie } });
}
