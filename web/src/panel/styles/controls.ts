import { css } from "../css.js";

/** Buttons, fields, icons and the marks of state. */
export const controls = css`
  * {
    box-sizing: border-box;
  }
  h2, h3, p, ul, button, input, textarea {
    margin: 0;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    letter-spacing: inherit;
    text-align: start;
    list-style: none;
  }
  b {
    font-weight: 600;
  }
  button {
    border-radius: var(--_inner);
    cursor: pointer;
    touch-action: manipulation;
    -webkit-tap-highlight-color: transparent;
  }
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .unseen {
    position: absolute;
    inline-size: 1px;
    block-size: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  .count, .chip {
    unicode-bidi: plaintext;
  }
  .count {
    color: var(--_muted);
    font-size: 0.858em;
    font-weight: 400;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  svg {
    flex: none;
    display: block;
    inline-size: 1.143em;
    block-size: 1.143em;
    overflow: visible;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.4;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  svg.grip, .dots {
    stroke-width: 2;
  }
  .hand {
    stroke-width: 1.15;
  }
  .chevron {
    color: var(--_muted);
    transition: rotate 0.15s;
  }
  :is(.fold, .work *)[aria-expanded="false"] .chevron:dir(rtl) {
    rotate: 180deg;
  }
  :is(.fold, .work *)[aria-expanded="true"] .chevron {
    rotate: 90deg;
  }
  .restore:dir(rtl), .lines:dir(rtl) {
    scale: -1 1;
  }

  .icon {
    flex: none;
    display: grid;
    place-items: center;
    inline-size: var(--_hit);
    block-size: var(--_hit);
    border-radius: var(--_inner);
    color: var(--_muted);
  }
  .text {
    flex: none;
    display: flex;
    align-items: center;
    gap: 0.429em;
    min-block-size: var(--_hit);
    padding-inline: 0.715em;
    border: 1px solid transparent;
    font-weight: 500;
  }
  @media (hover: hover) {
    .icon:hover, .text:hover {
      background: color-mix(in srgb, var(--_text) 7%, transparent);
      color: var(--_text);
    }
  }
  .text[name="save"], .ready .icon[name="submit"] {
    background: var(--_accent);
    color: var(--_back);
  }
  .text[name="undo"] {
    color: var(--_accent);
  }

  .field {
    border: 1px solid var(--_line);
    border-radius: var(--_inner);
    transition: border-color 0.15s, box-shadow 0.15s;
  }
  .field:has(input:focus, textarea:focus) {
    border-color: var(--_accent);
    outline: 1px solid transparent;
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--_accent) 15%, transparent);
  }
  .field input, textarea {
    min-inline-size: 0;
    outline: 0 !important;
    unicode-bidi: plaintext;
  }
  .field :placeholder-shown {
    unicode-bidi: normal;
  }
  .field input {
    block-size: var(--_hit);
  }
  textarea {
    field-sizing: content;
    min-block-size: 2lh;
    max-block-size: 6lh;
    font-size: 0.929em;
    resize: none;
  }
  ::placeholder {
    color: var(--_muted);
  }
  @media (pointer: coarse) {
    /* iOS zooms the page for a field with smaller text. */
    .field input, textarea {
      font-size: max(1em, 16px);
    }
  }

  .mark {
    color: var(--_faint);
    stroke-width: 1.5;
  }
  .mark circle {
    transition: fill 0.15s;
  }
  .tick, .busy, .ask, .working .pause, .waiting .pause {
    visibility: hidden;
  }
  .working .busy, .waiting .ask {
    visibility: visible;
  }
  .mark.current {
    color: var(--_live);
  }
  .working .mark.current {
    stroke-width: 2;
    animation: spin 1s linear infinite;
    circle {
      stroke-opacity: 0.25;
    }
  }
  .mark.blocked {
    color: var(--_warn);
  }
  .mark.done:not(input + *), :checked + .mark {
    color: var(--_good) !important;
    animation: none !important;
    :first-child {
      fill: currentColor;
    }
    .tick {
      visibility: visible;
      stroke: var(--_back);
    }
    &.failed {
      color: var(--_warn) !important;
    }
    &.skipped {
      color: var(--_muted) !important;
    }
    /* What was not all carried out is not filled in. */
    &:is(.skipped, .partly) * {
      fill: none;
      stroke: currentColor;
    }
  }
  .pie {
    rotate: -90deg;
    stroke: color-mix(in srgb, var(--_accent) 35%, var(--_back));
    stroke-linecap: butt;
    circle + circle {
      stroke: var(--_accent);
      stroke-width: 4.8;
      transition: stroke-dasharray 0.3s;
    }
  }
  @media (forced-colors: active) {
    .pie {
      stroke: CanvasText;
    }
    .text {
      border-color: ButtonText;
    }
    .text[name="save"], .ready .icon[name="submit"] {
      background: ButtonFace;
      color: ButtonText;
    }
  }
`;
