import { css } from "../css.js";

/** The header, and the compact strip. */
export const header = css`
  .header {
    container-type: inline-size;
    padding: 0.572em;
    border-block-end: 1px solid var(--_line);
    &:has(.now) {
      padding-block-end: 0.215em;
    }
  }
  .top {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.572em;
    min-block-size: var(--_hit);
    padding-inline-start: 0.572em;
    white-space: nowrap;
    h2 {
      font-size: 1.072em;
      font-weight: 600;
    }
  }
  .at-work {
    display: flex;
    align-items: center;
    gap: 0.572em;
    margin-inline: 0.286em;
    color: var(--_live);
    font-weight: 500;
  }
  .short {
    display: none;
  }
  @container (width < 23em) {
    .top:is(.gaps, :has(.chip)) .count {
      display: none;
      &.short {
        display: block;
      }
    }
  }
  /* Two tight lines fit the height of one, so the list does not jump. */
  .gaps .count {
    flex: 1 0;
    line-height: 1.143;
    white-space: normal;
  }
  .tools, .buttons {
    display: flex;
    align-items: center;
    margin-inline-start: auto;
  }
  .chip {
    flex: none;
    display: flex;
    align-items: center;
    gap: 0.33em;
    min-block-size: 2em;
    padding-inline: 0.67em;
    border: 1px solid transparent;
    border-radius: 1em;
    background: var(--_amber);
    color: var(--_warn);
    font-size: 0.858em;
    font-weight: 500;
  }
  progress {
    appearance: none;
    display: block;
    inline-size: calc(100% - 1.143em);
    block-size: 4px;
    margin: 0.429em 0.572em 0.286em;
    overflow: hidden;
    border: 0;
    border-radius: 2px;
    background: var(--_line);
    color: var(--_accent);
    forced-color-adjust: none;
    &.full {
      color: var(--_good);
    }
  }
  ::-webkit-progress-bar {
    background: none;
  }
  ::-webkit-progress-value {
    border-radius: 2px;
    background: currentColor;
  }
  ::-moz-progress-bar {
    background: currentColor;
  }
  @media (prefers-reduced-motion: no-preference) {
    ::-webkit-progress-value {
      transition: inline-size 0.3s;
    }
  }
  .situation {
    flex: none;
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    align-items: center;
    gap: 0 0.286em;
  }
  .agents {
    flex: 1 8em;
    min-inline-size: 0;
    max-block-size: calc(4.5 * var(--_now));
    overflow: hidden auto;
    scrollbar-width: thin;
  }
  .now {
    display: flex;
    align-items: center;
    gap: 0 0.572em;
    inline-size: 100%;
    min-block-size: var(--_now);
    padding-inline: 0.572em;
    white-space: nowrap;
    &[aria-disabled="true"] {
      cursor: default;
    }
    b {
      font-weight: 500;
    }
    b.current {
      color: var(--_live);
    }
    b.blocked, b.held, .hand {
      color: var(--_warn);
    }
    b.partly {
      white-space: normal;
    }
    b.done {
      color: var(--_good);
    }
    > svg:not(.chevron) {
      margin-inline-end: 0.143em;
    }
    .mark.pending {
      stroke-dasharray: 2 3.5;
    }
  }
  /* Where the state leaves the title too little room, the title goes under it. Both lines fit the same height. */
  .words {
    flex: 1 3em;
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.572em;
    min-inline-size: 0;
    line-height: 1.143;
    > * {
      /* Clipped only at the sides, since letters reach beyond so tight a line. */
      overflow: clip visible;
      min-inline-size: 0;
      text-overflow: ellipsis;
    }
  }
  .step {
    flex: 1 9.5em;
    max-inline-size: max-content;
    color: var(--_muted);
  }

  .strip {
    position: relative;
    flex: none;
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    align-items: center;
    h2 {
      flex: 1 10em;
      min-inline-size: 0;
    }
    .now {
      flex-wrap: wrap;
      min-block-size: calc(var(--_hit) + 0.858em);
      padding-block: 0.286em;
      padding-inline: 1.143em 1em;
      border-radius: calc(var(--_radius) - 1px);
    }
    .go {
      margin: 0.429em;
      margin-inline-start: -0.715em;
      padding-inline: 0.5em;
    }
    &:has(.go) .count {
      display: none;
    }
    + .situation {
      padding: 0.215em 0.572em;
      border-block-end: 1px solid var(--_line);
    }
    .chip {
      padding: 0;
      background: none;
      border: 0;
    }
    .chevron {
      rotate: 90deg;
    }
    [aria-expanded="true"] .chevron {
      rotate: -90deg;
    }
    progress {
      position: absolute;
      inset: auto 0 0;
      inline-size: 100%;
      block-size: 2px;
      margin: 0;
      border-radius: 0;
    }
    &:not(:has(~ .list)) progress {
      background: none;
    }
  }
  .unsynced {
    color: var(--_muted);
  }
  .trouble {
    color: var(--_bad);
  }

  @media (forced-colors: active) {
    .header progress {
      border: 1px solid CanvasText;
      background: Canvas;
    }
  }
`;
