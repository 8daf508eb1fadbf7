import { css } from "../css.js";

/**
 * Light and dark follow the page's `color-scheme`. Every other colour is mixed from these. Lengths in all
 * the styles are fourteenths of an em, so that they are whole pixels at the default size.
 */
export const theme = css`
  :host {
    display: flex;
    flex-direction: column;
    min-inline-size: 0;
    min-block-size: 0;
  }
  :host([hidden]),
  :host(:is([hide-empty], [docked]):state(empty)) {
    display: none !important;
  }
  .panel {
    --_back: var(--chatplan-background, light-dark(#fff, #18181b));
    --_text: var(--chatplan-text, light-dark(#1c1c21, #ededf0));
    --_muted: var(--chatplan-muted, light-dark(#63636e, #a3a3ae));
    --_line: var(--chatplan-border, light-dark(#e5e5ea, #2e2e34));
    --_accent: var(--chatplan-accent, light-dark(#4a4fd6, #9ba1ff));
    --_good: var(--chatplan-success, light-dark(#17804f, #56c991));
    --_warn: var(--chatplan-warning, light-dark(#9a5200, #f2b760));
    --_bad: var(--chatplan-danger, light-dark(#bd2a2a, #ff9592));
    --_radius: var(--chatplan-radius, 12px);
    --_inner: calc(var(--_radius) * 0.66);
    --_wash: color-mix(in srgb, var(--_text) 4.5%, transparent);
    --_faint: color-mix(in srgb, var(--_muted) 76%, var(--_back));
    /* The warning colour is dark enough for text, and would make a muddy tint. */
    --_amber: color-mix(in srgb, var(--chatplan-warning, #ffa914) 13%, transparent);
    --_live: var(--_accent);
    --_tint: color-mix(in srgb, var(--_accent) 9%, transparent);
    /* The side of a control, and the height of a row of one line. */
    --_hit: 2em;
    /* The height of a line of the header, which has room for two tight lines of text. */
    --_now: max(var(--_hit), 2.286em);
    font-size: var(--chatplan-font-size, 0.875rem);
    line-height: 1.429;
    color: var(--_text);
    text-align: start;
    white-space: normal;
  }
  .panel.waiting {
    --_live: var(--_warn);
    --_tint: var(--_amber);
  }
  @media (pointer: coarse) {
    .panel {
      --_hit: 2.572em;
    }
  }
  @media (forced-colors: active) {
    .panel {
      --_back: Canvas;
      --_text: CanvasText;
      --_muted: CanvasText;
      --_faint: CanvasText;
      --_line: CanvasText;
      --_accent: Highlight;
      --_good: CanvasText;
      --_warn: CanvasText;
      --_bad: CanvasText;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    * {
      animation: none !important;
      transition: none !important;
    }
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
`;
