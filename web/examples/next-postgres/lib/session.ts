// Stands in for your sign-in: each browser's secret cookie is an account.

import { createHash } from "node:crypto";

export function userOf(headers: Headers): string | undefined {
  const secret = /(?:^|; )session=([^;]+)/.exec(headers.get("cookie") ?? "")?.[1];
  return secret && createHash("sha256").update(secret).digest("hex");
}
