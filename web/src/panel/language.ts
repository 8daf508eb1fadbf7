import { en, type PanelStrings } from "./locales/en.js";
import { es } from "./locales/es.js";

/** The nearest `lang`, looking out through shadow roots. */
function languageOf(element: Element): string {
  const marked = element.closest("[lang]");
  if (marked) return marked.getAttribute("lang") ?? "";
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return host instanceof Element ? languageOf(host) : "";
}

export function stringsFor(element: Element, replaced: Partial<PanelStrings> | undefined): PanelStrings {
  const given = Object.entries(replaced ?? {}).filter(([, text]) => text !== undefined);
  return { ...(/^es\b/i.test(languageOf(element)) ? es : en), ...Object.fromEntries(given) };
}

/** Calls `listener` when `lang` changes on the element or around it. Returns the function that stops. */
export function watchLanguage(element: Element, listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  for (const root of [element.ownerDocument, element.getRootNode()]) {
    observer.observe(root, { attributeFilter: ["lang"], subtree: true });
  }
  return () => observer.disconnect();
}
