// Stands in for your sign-in: each browser's secret cookie is an account.

import { createHash } from "node:crypto";
import { cookies } from "next/headers";

export async function currentUser(): Promise<string | undefined> {
  const secret = (await cookies()).get("session")?.value;
  return secret ? createHash("sha256").update(secret).digest("hex") : undefined;
}
