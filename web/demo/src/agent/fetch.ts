import { ModelFault, SILENCE_MINUTES } from "./failures.js";

/** `fetch` for a model's API. It fails where a provider's SDK would wait for ever, or take silence for a reply. */
export async function fetchModel(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const silence = new AbortController();
  const unlessSilent = <T>(next: Promise<T>): Promise<T> => {
    const timer = setTimeout(() => silence.abort(), SILENCE_MINUTES * 60_000);
    return next
      .catch((error) => Promise.reject(silence.signal.aborted ? new ModelFault("silence") : error))
      .finally(() => clearTimeout(timer));
  };
  const signal = AbortSignal.any(init?.signal ? [init.signal, silence.signal] : [silence.signal]);
  // A redirect would carry the key to another address, and the SDK's `User-Agent` fails strict CORS lists.
  const headers = new Headers(init?.headers);
  headers.delete("user-agent");
  const response = await unlessSilent(
    fetch(url, { ...init, headers, signal, redirect: "error", credentials: "omit" }),
  );
  if (response.ok && response.headers.get("content-type")?.includes("html")) throw new ModelFault("webPage");
  const reader = response.body?.getReader();
  if (!reader || response.status === 204) throw new ModelFault("noReply");

  let empty = true;
  const body = new ReadableStream({
    async pull(controller) {
      const { done, value } = await unlessSilent(reader.read());
      if (done && empty && response.ok) throw new ModelFault("noReply");
      empty = false;
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return new Response(body, response);
}
