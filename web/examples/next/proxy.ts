import { type NextRequest, NextResponse } from "next/server";

export const config = { matcher: "/" };

/** Gives a new browser the cookie of app/session.ts. */
export function proxy(request: NextRequest) {
  const response = NextResponse.next();
  if (!request.cookies.has("session")) {
    response.cookies.set("session", crypto.randomUUID(), {
      httpOnly: true,
      sameSite: "lax",
      maxAge: 31_536_000,
    });
  }
  return response;
}
