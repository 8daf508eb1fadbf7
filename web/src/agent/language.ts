/** `es` and `es-MX` give Spanish, and any other language tag gives English. */
export function language(locale = ""): "en" | "es" {
  return /^es($|[-_])/i.test(locale) ? "es" : "en";
}
