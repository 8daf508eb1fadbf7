import { css } from "../css.js";

/** What stands around the list: the box, the empty state, notices and the composer. */
export const frame = css`
  .panel {
    position: relative;
    flex: auto;
    display: flex;
    flex-direction: column;
    min-block-size: 0;
    overflow: clip;
    border: 1px solid var(--_line);
    border-radius: var(--_radius);
    background: var(--_back);
    outline: 0;
  }

  .list {
    flex: auto;
    display: flex;
    flex-direction: column;
    min-block-size: 0;
    padding: 0.572em 0.572em 0.143em;
    overflow: hidden auto;
    scroll-padding: 0.572em;
    scrollbar-width: thin;
    scrollbar-color: var(--_line) transparent;
    > * {
      flex: none;
    }
  }
  .strip ~ .list {
    max-block-size: min(26em, 50dvh);
  }
  .empty {
    display: grid;
    justify-items: center;
    gap: 0.858em;
    margin: auto;
    padding: 1.7em 1em;
    color: var(--_muted);
    .tasks, .lock {
      box-sizing: content-box;
      inline-size: 1.429em;
      block-size: 1.429em;
      padding: 0.715em;
      border-radius: var(--_radius);
      background: var(--_wash);
      stroke-width: 1.2;
    }
    p {
      text-align: center;
    }
    b {
      display: block;
      color: var(--_text);
    }
    .text {
      border-color: var(--_line);
      color: var(--_text);
    }
  }
  .loading {
    animation: appear 0.2s 0.4s backwards;
  }

  .footer {
    flex: none;
    padding: 0.429em 0.572em 0;
  }
  .last {
    display: flex;
    align-items: end;
    gap: 0.286em;
    .buttons {
      margin-block-end: 0.858em;
    }
  }
  .composer, .notice, .sync {
    margin-block-end: 0.572em;
  }
  .composer {
    flex: 1;
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto auto;
    min-inline-size: 0;
    align-items: center;
    padding: 0.215em;
    padding-inline-start: 0.5em;
    .plus {
      margin-inline-end: 0.715em;
      color: var(--_muted);
    }
    textarea {
      grid-area: 2 / 2 / 3 / 5;
      margin-block-end: 0.215em;
    }
    .icon {
      border-radius: calc(var(--_inner) * 0.75);
    }
    [name="submit"] {
      grid-area: 1 / 4;
    }
    /* Only a slow save shows, such as the first, which waits for the engine. */
    &.saving .plus {
      animation: spin 1s 0.3s linear infinite;
    }
  }
  .notice {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    padding: 0.215em;
    padding-inline-start: 0.5em;
    border: 1px solid transparent;
    border-radius: var(--_inner);
    background: var(--_wash);
    overflow-wrap: anywhere;
    > svg {
      margin-block: calc(var(--_hit) / 2 - 0.572em);
      margin-inline-end: 0.715em;
    }
    p {
      flex: 1 4em;
      min-inline-size: 0;
      padding-block: calc((var(--_hit) - 1lh) / 2);
    }
    small, ul {
      flex: 100%;
      max-block-size: 5.5lh;
      margin-block-end: 0.286em;
      overflow: auto;
      color: var(--_muted);
      font-size: 0.929em;
      scrollbar-width: thin;
    }
    small {
      white-space: pre-line;
    }
    > svg ~ :is(small, ul) {
      margin-inline-start: 2em;
    }
    .clear {
      padding-inline-start: 1em;
    }
    ul:has(q) {
      max-block-size: min(8.5lh, 30dvh);
    }
    .refused {
      display: flex;
      flex-wrap: wrap;
      align-items: start;
      margin-block-end: 0.3em;
      div {
        flex: 1 8em;
        min-inline-size: 0;
      }
      .text {
        color: var(--_accent);
      }
      .advice {
        flex: 100%;
      }
    }
    q {
      display: block;
      white-space: pre-wrap;
    }
    li b, li button:not(.text) {
      display: block;
      color: var(--_text);
      font-weight: 400;
    }
    li button:not(.text) {
      inline-size: 100%;
      min-block-size: 24px;
      overflow: hidden;
      border-radius: 2px;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
  }
  .clear {
    inline-size: 100%;
    padding-inline-start: 1.572em;
    .text {
      color: var(--_accent);
    }
  }
  .toast p {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .subject {
    color: var(--_muted);
  }
  .failure .subject {
    display: block;
    color: var(--_text);
  }
  .failure {
    background: color-mix(in srgb, var(--_bad) 8%, transparent);
    > svg, p {
      color: var(--_bad);
    }
  }
  .sync {
    display: flex;
    align-items: center;
    gap: 0.83em;
    padding-inline: 0.75em;
    color: var(--_muted);
    font-size: 0.858em;
  }
  .overdue {
    padding-block: 0.5em;
    border-radius: var(--_inner);
    background: var(--_amber);
    color: var(--_warn);
  }
  /* Under a phone's keyboard, the editor needs all the room that there is. */
  @media (height < 420px) {
    .editing :is(.situation, .header progress, .last) {
      display: none;
    }
    .editing .strip ~ .list {
      max-block-size: 65dvh;
    }
    textarea {
      max-block-size: 3lh;
    }
  }
`;
