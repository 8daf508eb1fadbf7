import { controls } from "./styles/controls.js";
import { docked } from "./styles/docked.js";
import { frame } from "./styles/frame.js";
import { header } from "./styles/header.js";
import { rows } from "./styles/rows.js";
import { steering } from "./styles/steering.js";
import { theme } from "./styles/theme.js";
import { work } from "./styles/work.js";

let sheet: CSSStyleSheet | undefined;

/** One sheet for every panel, made on first use since a server has none. A strict content security policy allows it. */
export function styleSheet(): CSSStyleSheet {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync([theme, controls, header, frame, rows, work, steering, docked].join(""));
  }
  return sheet;
}
