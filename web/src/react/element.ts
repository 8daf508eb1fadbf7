// `<chatplan-panel>` as a component of React 18 and 19.

import {
  createElement,
  type ForwardRefExoticComponent,
  forwardRef,
  type HTMLAttributes,
  type RefAttributes,
  type RefObject,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from "react";
import "../panel/index.js";
import type { Plan } from "../model/types.js";
import type {
  ChatplanPanel,
  ContinueDetail,
  LinkDetail,
  PanelEvents,
  PanelStrings,
  ToolNames,
} from "../panel/api.js";

/** A child goes to the slot that it names: `<button slot="actions">` or `<p slot="empty">`. */
export interface ElementProps extends HTMLAttributes<ChatplanPanel> {
  plan?: Plan | null;
  /** Texts to use in place of those that `lang` picks. A new object redraws the rows, so keep it constant. */
  strings?: Partial<PanelStrings>;
  /** Readable names for the app's tools, by the name that the model calls. Keep this constant too. */
  toolNames?: ToolNames;
  /** Shows a one-line strip that opens. */
  compact?: boolean;
  /** The form for above a chat's composer, which needs no CSS. */
  docked?: boolean;
  /** Shows no control that changes the plan. */
  readonly?: boolean;
  /** Takes no room while the plan has no items. */
  hideEmpty?: boolean;
  /** Lets the user reword, reorder, comment on, hold and approve the agent's steps. */
  steer?: boolean;
  /** With `steer`: the user wants the agent to go on. Send `text` as their message. */
  onContinue?: (detail: ContinueDetail, event: CustomEvent<ContinueDetail>) => void;
  /** A link was pressed. `event.preventDefault()` keeps the browser from opening it. */
  onLink?: (detail: LinkDetail, event: CustomEvent<LinkDetail>) => void;
}

type PanelRef = RefObject<ChatplanPanel | null>;

// React 18 warns of a layout effect on the server.
const useBeforePaint = typeof document === "undefined" ? useEffect : useLayoutEffect;

function usePanelEvent<Detail>(
  element: PanelRef,
  name: keyof PanelEvents,
  handler: ((detail: Detail, event: CustomEvent<Detail>) => void) | undefined,
): void {
  useBeforePaint(() => {
    const panel = element.current;
    const listener = (event: CustomEvent) => handler?.(event.detail, event);
    panel?.addEventListener(name, listener);
    return () => panel?.removeEventListener(name, listener);
  }, [name, handler]);
}

/** React 19 drops a prop such as `lang` or `title` by assigning `undefined`, which the element keeps as text. */
function useDroppedProps(element: PanelRef, props: Record<string, unknown>): void {
  const given = useRef<string[]>([]);
  useBeforePaint(() => {
    for (const name of given.current) if (props[name] == null) element.current?.removeAttribute(name);
    given.current = Object.keys(props).filter((name) => name !== "style");
  });
}

export const PanelElement: ForwardRefExoticComponent<ElementProps & RefAttributes<ChatplanPanel>> =
  forwardRef(function PanelElement(
    {
      plan,
      strings,
      toolNames,
      compact,
      docked,
      readonly,
      hideEmpty,
      steer,
      onContinue,
      onLink,
      className,
      hidden,
      ...rest
    },
    ref,
  ) {
    const element = useRef<ChatplanPanel>(null);
    useImperativeHandle(ref, () => element.current as ChatplanPanel, []);
    // React would make these attributes on the server, and would not set them on hydration.
    useBeforePaint(() => {
      if (element.current) Object.assign(element.current, { plan, strings, toolNames });
    }, [plan, strings, toolNames]);
    usePanelEvent(element, "chatplan-continue", onContinue);
    usePanelEvent(element, "chatplan-link", onLink);
    useDroppedProps(element, rest);
    // React 18 writes `false` as an attribute's text, and does not map `className` on a custom element.
    return createElement("chatplan-panel", {
      ...rest,
      ref: element,
      class: className,
      hidden: hidden || undefined,
      compact: compact || undefined,
      docked: docked || undefined,
      readonly: readonly || undefined,
      steer: steer || undefined,
      "hide-empty": hideEmpty ? "" : undefined,
    });
  });
