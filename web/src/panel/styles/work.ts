import { css } from "../css.js";

/** The line that tells of an item's tool calls, and the list that it opens. */
export const work = css`
  .work {
    margin-block: -0.5em 0.167em;
    color: var(--_muted);
    font-size: 0.858em;
    font-variant-numeric: tabular-nums;
    .about:not(:has(p)) + & {
      margin-block-start: calc(0.667em - var(--_hit) / 1.716);
    }
    p, button {
      display: flex;
      align-items: center;
      gap: 0.333em;
      min-inline-size: 0;
      min-block-size: max(2em, 24px);
    }
    p bdi {
      overflow: hidden;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    button {
      margin-inline: -0.333em;
      padding-inline: 0.333em;
      &:hover {
        color: var(--_text);
      }
    }
    .clock {
      flex: none;
      &:not(:last-child)::after {
        content: " ·";
      }
    }
    .chevron {
      inline-size: 1em;
    }
    ul {
      margin-block-end: 0.333em;
      padding-inline-start: 0.75em;
      border-inline-start: 1px solid var(--_line);
    }
    li {
      display: flex;
      flex-wrap: wrap;
      justify-content: space-between;
      gap: 0 1em;
      overflow-wrap: anywhere;
      :first-child {
        color: var(--_text);
      }
    }
  }
`;
