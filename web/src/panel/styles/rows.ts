import { css } from "../css.js";

/** The list: groups, items, the editor and removed items. */
export const rows = css`
  /* A short list is one chunk, and has nothing to gain. A dragged row has to leave its chunk's box. */
  :not([data-dragged]) > .chunk:not(:only-of-type) {
    content-visibility: auto;
  }
  .row {
    position: relative;
    border-radius: var(--_inner);
  }
  .title {
    min-inline-size: 0;
    padding-block: calc((var(--_hit) - 1lh) / 2);
    overflow-wrap: anywhere;
  }
  .actions {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
  }

  .group.open {
    margin-block-end: 0.572em;
  }
  /* With large text on a narrow screen the buttons wrap, here and in an item, and the title keeps some room. */
  .head, .section {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    align-items: start;
    padding-block: 1px;
    h3 {
      flex: 1 9em;
      min-inline-size: 0;
      font-weight: 600;
    }
  }
  .fold {
    display: flex;
    align-items: start;
    gap: 0.715em;
    inline-size: 100%;
    padding-inline-start: 0.572em;
    .chevron {
      margin-block: calc(var(--_hit) / 2 - 0.572em);
    }
  }
  .head small {
    display: block;
    color: var(--_muted);
    font-size: 0.858em;
    font-weight: 400;
  }
  .head .count {
    margin-inline-start: auto;
    padding-inline: 2px;
    line-height: calc(var(--_hit) / 0.858);
  }
  .gauge {
    flex: none;
    display: grid;
    place-items: center;
    inline-size: var(--_hit);
    block-size: var(--_hit);
  }
  .finished h3, .section {
    color: var(--_muted);
    font-weight: 500;
  }
  .section .fold {
    align-items: center;
    font-weight: 400;
  }

  .item {
    display: grid;
    grid-template-columns: auto minmax(min(5em, 45%), 1fr) auto;
    align-items: start;
    padding-block: 1px;
    .title {
      justify-self: start;
    }
    .actions {
      margin-inline-start: 0.143em;
    }
    &.done :is(.title, .yours) {
      color: var(--_muted);
    }
    &.current {
      background: var(--_tint);
      outline: 1px solid transparent;
      outline-offset: -1px;
    }
    &:focus-visible {
      outline: 2px solid var(--_accent);
    }
  }
  .box {
    position: relative;
    display: grid;
    place-items: center;
    inline-size: 2.286em;
    block-size: var(--_hit);
    margin-inline-end: 0.143em;
    > * {
      grid-area: 1 / 1;
    }
    input {
      appearance: none;
      inline-size: 100%;
      block-size: 100%;
      border-radius: var(--_inner);
      cursor: pointer;
    }
    svg {
      pointer-events: none;
    }
  }
  .about, .more, .work, .links {
    grid-column: 2 / 4;
    justify-self: start;
    max-inline-size: calc(100% - 0.572em);
  }
  .note {
    margin-block: -0.3em 0.462em;
    color: var(--_muted);
    font-size: 0.929em;
    line-height: 1.385;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    b {
      margin-inline-end: 0.15em;
      font-weight: 500;
    }
    b::after {
      content: ":";
    }
    &.yours {
      color: var(--_text);
    }
    &.reason {
      color: var(--_warn);
    }
  }
  .about > p:first-of-type {
    margin-block-start: calc(0.77em - var(--_hit) / 2);
  }
  .clamped .note {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
  }
  .more {
    min-block-size: 24px;
    margin-block: -0.462em 0.15em;
    margin-inline-start: -0.3em;
    padding-inline: 0.3em;
    color: var(--_accent);
    font-size: 0.929em;
  }

  .link {
    color: var(--_accent);
    text-underline-offset: 0.15em;
  }
  .links, .tags {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.286em;
    margin-block-end: 0.429em;
  }
  .links .link, .tag {
    display: flex;
    align-items: center;
    gap: 0.33em;
    min-inline-size: 0;
    padding-inline: 0.58em;
    border: 1px solid transparent;
    border-radius: 1em;
    background: var(--_wash);
    font-size: 0.858em;
    font-weight: 500;
    text-decoration: none;
  }
  .links .link {
    min-block-size: max(2em, 24px);
    &:hover bdi {
      text-decoration: underline;
    }
    bdi {
      overflow: hidden;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
  }
  .tag {
    color: var(--_live);
    line-height: 1.5;
    overflow-wrap: anywhere;
  }
  .current .tag {
    background: var(--_back);
  }

  .lane > h3 {
    display: flex;
    align-items: center;
    gap: 0.83em;
    padding: 0.5em 0.67em;
    color: var(--_muted);
    font-size: 0.858em;
    font-weight: 500;
    line-height: 1.5;
    &::after {
      content: "";
      flex: 1;
      border-block-start: 1px solid var(--_line);
    }
  }
  span.grip {
    cursor: grab;
    touch-action: none;
  }
  .chunk > [data-dragged] {
    position: relative;
    z-index: 1;
    border-radius: var(--_inner);
    background: var(--_back);
    box-shadow: 0 0 0 1px var(--_line), 0 4px 14px #0003;
    .grip {
      cursor: grabbing;
    }
  }
  [data-dragged] > .chunk > :not([data-dragged]) {
    transition: translate 0.15s;
  }
  .editor {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    margin: 3px;
    background: var(--_back);
    padding: 0.215em 0.358em 0.358em;
    input, textarea {
      margin-inline: 0.358em;
    }
    .bar {
      display: flex;
      flex-wrap: wrap;
      justify-content: end;
      gap: 0.143em;
      margin-block-start: 0.286em;
    }
    .gap {
      flex: 1;
    }
  }

  .removed {
    padding-block-start: 0.429em;
    + .removed {
      padding-block-start: 0;
    }
    li {
      display: flex;
      justify-content: space-between;
      padding-inline-start: 2.429em;
      color: var(--_muted);
    }
    .inner {
      padding-inline-start: 3.4em;
    }
    .title > bdi {
      color: var(--_text);
      margin-inline-end: 0.286em;
    }
    .count {
      margin-inline-start: 0.333em;
    }
    small {
      display: inline-block;
      font-size: 0.858em;
    }
  }

  /* With a mouse, a row's buttons wait until it is pointed at or has focus. */
  @media (hover: hover) {
    .row:hover:not(.current, [data-dragged]) {
      background: var(--_wash);
    }
    /* Through a property, because WebKit does not restyle what is inside a :not() that holds :hover and :has(). */
    .editable .row:is(:hover, :has(:focus-visible, [name="menu"][aria-expanded="true"]), [data-dragged]) {
      --_reached: 1;
    }
    .actions {
      opacity: var(--_reached, 0);
    }
    .gauge + .actions {
      margin-inline-start: calc(-1 * var(--_hit));
    }
    .gauge {
      opacity: calc(1 - var(--_reached, 0));
    }
    input:hover + .pending .tick {
      visibility: visible;
    }
  }
  @media (hover: none) {
    .actions .icon {
      inline-size: 2.286em;
      color: var(--_faint);
    }
    .editable .gauge {
      inline-size: 1.7em;
    }
  }
`;
