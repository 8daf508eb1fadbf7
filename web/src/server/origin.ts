// A browser sends the app's cookies along with a request that any site can start, so where it comes from is
// checked before the app is asked. The rules are under "Cookies and origins" in docs/protocol.md.

/** Throws a `RangeError` for an entry that no browser would send, since it could never match. */
export function checkOrigins(origins: readonly string[]): void {
  for (const origin of origins) {
    if (!/^[a-z][a-z\d+.-]*:\/\/[^/*\sA-Z]+$/.test(origin)) {
      throw new RangeError(`An origin looks like https://app.example.com, with no path, not "${origin}".`);
    }
  }
}

/** The CORS headers of the answer, or nothing if the request must be refused. */
export function admitOrigin(
  request: Request,
  origins: readonly string[],
): Record<string, string> | undefined {
  const origin = request.headers.get("origin");
  if (origin !== null && origins.includes(origin)) {
    return { "access-control-allow-origin": origin, "access-control-allow-credentials": "true" };
  }
  return isOwnSite(request, origin) ? {} : undefined;
}

function isOwnSite({ headers, url }: Request, origin: string | null): boolean {
  const site = headers.get("sec-fetch-site");
  if (site !== null) return site === "same-origin" || site === "none";
  if (origin === null) return true;
  // A framework may put its own address in the URL.
  return URL.canParse(origin) && new URL(origin).host === (headers.get("host") ?? new URL(url).host);
}
