/** Joins the pieces of a line that are there: "3 calls · 42 s". */
export const dotted = (...pieces: (string | false | undefined)[]) => pieces.filter(Boolean).join(" · ");
