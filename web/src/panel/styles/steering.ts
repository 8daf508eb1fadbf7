import { css } from "../css.js";

/** Holds, the buttons that set the agent going, the fields in a row, and the menu. */
export const steering = css`
  .tag.hold {
    background: var(--_amber);
    color: var(--_warn);
  }
  .head > .hold {
    flex: none;
    margin-block-start: calc(var(--_hit) / 1.716 - 0.83em);
  }
  .group.held > .head .count {
    display: none;
  }
  /* What a hold covers has a broken ring. */
  .group.held .mark.pending,
  .group :is(.item.held, .item.held ~ .item, .chunk:has(> .item.held) ~ .chunk) .mark.pending circle {
    stroke-dasharray: 2 3.5;
  }
  .mark .tick {
    stroke-dasharray: none;
  }

  .steering .header .situation {
    padding-block: 0.286em 0.215em;
  }
  .text.go {
    background: var(--_accent);
    color: var(--_back);
  }
  .row .text.go {
    background: none;
    color: var(--_accent);
    &:hover {
      background: var(--_tint);
    }
  }
  .tags .go {
    margin-block: -0.286em;
  }

  .notice .editor {
    flex: 100%;
    min-inline-size: 0;
    margin-inline-start: 0;
  }
  .item > .editor {
    grid-column: 2 / 4;
    margin-block-end: 0.429em;
    margin-inline-start: 0;
  }
  .editor.answer {
    grid-template-columns: minmax(0, 1fr) auto auto;
    align-items: center;
    margin-block-start: 0;
    padding: 0;
    input {
      margin-inline: 0.572em 0;
    }
    input:not(:placeholder-shown) + .icon {
      color: var(--_accent);
    }
  }

  #menu {
    inset: auto;
    inline-size: max-content;
    min-inline-size: 11em;
    max-inline-size: calc(100vw - 8px);
    max-block-size: calc(100dvh - 8px);
    margin: 0;
    padding: 0.286em;
    border: 1px solid var(--_line);
    border-radius: calc(var(--_inner) + 0.143em);
    background: var(--_back);
    box-shadow: 0 6px 24px #0002;
    color: inherit;
    button {
      display: flex;
      align-items: center;
      gap: 0.715em;
      inline-size: 100%;
      min-block-size: calc(var(--_hit) + 0.143em);
      padding-inline: 0.572em 1em;
      &:is(:hover, :focus-visible) {
        background: var(--_wash);
      }
    }
    svg {
      color: var(--_muted);
    }
    [name="do-close"], .close {
      color: var(--_bad);
    }
  }

  @media (hover: hover) {
    /* Buttons that cannot be seen would leave a gap after it. */
    .head > :is(.go, .hold) {
      order: 1;
    }
    /* The grip and the menu's button take the place of the count as well as the gauge's. */
    .steering .gauge + .actions {
      margin-inline-start: calc(-2 * var(--_hit));
    }
    .steering .head .count {
      min-inline-size: calc(var(--_hit) / 0.858);
      opacity: calc(1 - var(--_reached, 0));
      text-align: end;
    }
  }
  @media (hover: none) {
    /* A grip on every row would crowd a phone, and catch a thumb that scrolls. A tap on the row shows it. */
    .steering .row:is(:hover, :focus-within, [data-dragged]) {
      --_touched: visible;
      .gauge {
        visibility: hidden;
      }
    }
    .steering span.grip.icon {
      inline-size: 1.858em;
      visibility: var(--_touched, hidden);
    }
    .steering .gauge + .actions {
      margin-inline-start: -1.858em;
    }
    .go + .actions .grip {
      display: none;
    }
  }
  @media (forced-colors: active) {
    .text.go {
      background: ButtonFace;
      color: ButtonText;
    }
  }
`;
