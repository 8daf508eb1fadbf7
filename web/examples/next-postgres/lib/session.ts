// Stands in for your sign-in and your table of chats. Each browser's secret cookie is an account, and a chat's id
// starts with its owner's.

import { createHash } from "node:crypto";
import { cookies } from "next/headers";

export async function currentUser(): Promise<string | undefined> {
  const secret = (await cookies()).get("session")?.value;
  return secret ? createHash("sha256").update(secret).digest("hex") : undefined;
}

export async function ownsChat(chatId: string): Promise<boolean> {
  const user = await currentUser();
  return user !== undefined && chatId.startsWith(`${user}-`);
}
