import { css } from "../css.js";

/** The panel above a chat's composer. */
export const docked = css`
  :host([docked]) {
    flex: none;
    inline-size: 100%;
  }
  .docked {
    /* This also keeps a long title from widening the composer's column. */
    container-type: inline-size;
    max-block-size: calc(min(320px, 40dvh) - 0.572em);
    /* Here and not on the host, whose margin a page's reset would take. */
    margin-block-end: 0.572em;
    /* It opens upwards. */
    .strip .chevron {
      scale: -1 1;
    }
    /* The list gives up its room first, and then the messages scroll. */
    .list {
      flex-shrink: 99999;
      min-block-size: var(--_hit);
      max-block-size: none;
      padding-block: 0.286em 0;
    }
    .group.open {
      margin-block-end: 0.143em;
    }
    .footer {
      flex: initial;
      padding-block: 0;
      overflow: auto;
    }
    .composer, .notice, .sync {
      margin-block: 0.286em;
    }
    /* The field is as tall as the line whose place it takes, so no row moves under a press that closes it. */
    .composer {
      padding-block: 0;
    }
    .last {
      padding-block: calc(0.286em + 1px);
      .buttons {
        margin-block-end: 0;
      }
      .text {
        gap: 0.715em;
        padding-inline-start: 0.5em;
        color: var(--_muted);
        font-weight: 400;
      }
    }
  }
  /* With less room, the bar alone tells the progress beside a button. */
  @container (width > 25em) {
    .docked .strip .count {
      display: block;
    }
  }
  @media (height < 420px) {
    .docked:is(.editing, :has(.notice)) {
      max-block-size: 65dvh;
    }
  }
`;
