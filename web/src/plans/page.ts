export interface PageEvents {
  /** The page is back from the background or the back-forward cache, and may have missed notices. */
  woke(): void;
  online(): void;
  offline(): void;
  leaving(): void;
  /** Another tab wrote to localStorage. */
  noted(): void;
  /** The user did something in the page. It is called at most once a second. */
  touched?: () => void;
}

const INPUTS = ["pointerdown", "pointermove", "keydown", "wheel", "focus"];

/** Listens for the events that this environment has. Returns the function that stops it. */
export function watchPage({ woke, online, offline, leaving, noted, touched }: PageEvents): () => void {
  const controller = new AbortController();
  const options = { signal: controller.signal };
  const events = { pageshow: woke, online, offline, pagehide: leaving, storage: noted };
  for (const [name, listener] of Object.entries(events))
    globalThis.addEventListener?.(name, listener, options);
  globalThis.document?.addEventListener("visibilitychange", () => document.hidden || woke(), options);
  if (touched) watchInput(touched, controller.signal);
  return () => controller.abort();
}

function watchInput(touched: () => void, signal: AbortSignal): void {
  let next = 0;
  const listener = () => {
    if (performance.now() < next) return;
    next = performance.now() + 1000;
    touched();
  };
  for (const name of INPUTS)
    globalThis.addEventListener?.(name, listener, { signal, capture: true, passive: true });
}
