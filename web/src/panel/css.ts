/** Marks a style sheet's text, for editors and for the build, which minifies it. */
export const css = String.raw;
