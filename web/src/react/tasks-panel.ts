import { createElement, type ForwardRefExoticComponent, forwardRef, type RefAttributes } from "react";
import type { ChatplanPanel } from "../panel/api.js";
import { chatIdOf, checkChat, type PanelChat, useChatWiring } from "./chat.js";
import { type ElementProps, PanelElement } from "./element.js";
import { useOwnPlans } from "./own-plans.js";

/**
 * The panel shows `plan`, or else finds the plan of `chat` at `url`. With `chat` it is docked, steering is on and
 * Continue is sent as a message, unless `docked`, `compact`, `steer` and `onContinue` say otherwise.
 */
export interface TasksPanelProps extends ElementProps {
  /** What `useChat` or `useAgentChat` gives. */
  chat?: PanelChat;
  /** Where the app serves `plans.fetch`. `{id}` in it stands for the chat's id. */
  url?: string;
  /** The id of the user who is signed in. While it is `undefined` or `null`, no plan is shown. */
  account?: string | number | null;
}

function checkProps(props: TasksPanelProps): void {
  const hasServer = "url" in props || "account" in props;
  if ("plan" in props && hasServer) {
    throw new TypeError(
      "TasksPanel takes a plan, or else url and account. A plan has its own server and account.",
    );
  }
  if (props.chat !== undefined || hasServer) checkChat(props.chat as PanelChat);
  if ("plan" in props) return;
  if (!props.chat) throw new TypeError("TasksPanel needs chat, url and account, or else a plan.");
  if (typeof props.url !== "string" || props.url === "") {
    throw new TypeError('TasksPanel needs url, where the app serves plans.fetch, such as url="/api/plans".');
  }
  if (!("account" in props)) {
    throw new TypeError(
      "TasksPanel needs account, so that one user's plans never reach the next: pass account={user.id}.",
    );
  }
}

/** Other props, such as `className` and `lang`, go to the element `<chatplan-panel>`, and so does `ref`. */
export const TasksPanel: ForwardRefExoticComponent<TasksPanelProps & RefAttributes<ChatplanPanel>> =
  forwardRef(function TasksPanel(props, ref) {
    checkProps(props);
    const { chat, url, account, ...rest } = props;
    return chat
      ? createElement(ChatPanel, { ...props, chat, ref })
      : createElement(PanelElement, { ...rest, ref });
  });

const ChatPanel = forwardRef<ChatplanPanel, TasksPanelProps & { chat: PanelChat }>(function ChatPanel(
  { chat, url, account, plan, steer = true, onContinue, ...rest },
  ref,
) {
  const plans = useOwnPlans(url, account);
  const wiring = useChatWiring(chat, plan ?? plans?.get(chatIdOf(chat)));
  return createElement(PanelElement, {
    ...rest,
    ref,
    docked: rest.docked ?? !rest.compact,
    steer,
    plan: wiring.shown,
    onContinue: onContinue ?? wiring.onContinue,
  });
});
