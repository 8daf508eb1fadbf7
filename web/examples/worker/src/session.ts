// Stands in for your sign-in and your table of chats. Each browser's secret cookie is an account, and a chat's id
// starts with its owner's.

export async function userOf(request: Request): Promise<string | undefined> {
  const [, secret] = /(?:^|; )session=([^;]+)/.exec(request.headers.get("cookie") ?? "") ?? [];
  if (!secret) return undefined;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(secret));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function ownsChat(request: Request, chatId: string): Promise<boolean> {
  const user = await userOf(request);
  return user !== undefined && chatId.startsWith(`${user}-`);
}

export function newSession(): Response {
  const cookie = `session=${crypto.randomUUID()}; Path=/; HttpOnly; SameSite=Lax; Max-Age=31536000`;
  return new Response(null, { status: 303, headers: { location: "/", "set-cookie": cookie } });
}
