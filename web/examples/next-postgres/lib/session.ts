// Stands in for your sign-in: each browser gets a secret cookie, and owns the one chat that is named after it.

import { createHash } from "node:crypto";
import { cookies } from "next/headers";

export async function currentChat(): Promise<string | undefined> {
  const secret = (await cookies()).get("session")?.value;
  return secret ? createHash("sha256").update(secret).digest("hex") : undefined;
}
