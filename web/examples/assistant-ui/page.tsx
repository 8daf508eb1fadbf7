// assistant-ui, with the plan in the browser. Its route is route.ts.

import {
  ActionBarPrimitive,
  type AssistantRuntime,
  AssistantRuntimeProvider,
  ComposerPrimitive,
  MessagePrimitive,
  ThreadPrimitive,
  useAssistantInstructions,
  useAuiState,
} from "@assistant-ui/react";
import { AssistantChatTransport, useChatRuntime } from "@assistant-ui/react-ai-sdk";
import { createPlans, type Plans } from "chatplan";
import { planTransport } from "chatplan/ai-sdk";
import { TasksPanel } from "chatplan/react";
import { useMemo } from "react";

/** `account` is the id of the user who is signed in. */
export default function Chat({ account }: { account: string }) {
  const plans = useMemo(() => createPlans({ account }), [account]);
  // A new thread has only a local id until it is stored, and an edit gives the user's message a new one.
  const get = async (id: string) => plans.get((await runtime.threads.getItemById(id).initialize()).remoteId);
  const transport = planTransport(
    new AssistantChatTransport(),
    { get },
    { turnKey: ({ messages }) => messages.at(-2)?.id ?? "start" },
  );
  const runtime: AssistantRuntime = useChatRuntime({ transport });

  return (
    <AssistantRuntimeProvider runtime={runtime}>
      <Thread />
      <Tasks plans={plans} runtime={runtime} />
    </AssistantRuntimeProvider>
  );
}

function Tasks({ plans, runtime }: { plans: Plans; runtime: AssistantRuntime }) {
  const chatId = useAuiState((state) => state.threadListItem.remoteId);
  if (!chatId) return null;
  const deleteChat = () => plans.delete(chatId).then(() => runtime.threads.mainItem.delete());
  return (
    <TasksPanel plan={plans.get(chatId)}>
      <button type="button" slot="actions" onClick={deleteChat}>
        Delete the chat
      </button>
    </TasksPanel>
  );
}

function Thread() {
  useAssistantInstructions("You are a travel agent.");
  return (
    <ThreadPrimitive.Root>
      <ThreadPrimitive.Messages components={{ UserMessage, AssistantMessage, EditComposer: Composer }} />
      <Composer />
    </ThreadPrimitive.Root>
  );
}

function UserMessage() {
  return (
    <MessagePrimitive.Root>
      <MessagePrimitive.Parts />
      <ActionBarPrimitive.Edit>Edit</ActionBarPrimitive.Edit>
    </MessagePrimitive.Root>
  );
}

function AssistantMessage() {
  return (
    <MessagePrimitive.Root>
      <MessagePrimitive.Parts />
      <ActionBarPrimitive.Reload>Regenerate</ActionBarPrimitive.Reload>
    </MessagePrimitive.Root>
  );
}

function Composer() {
  return (
    <ComposerPrimitive.Root>
      <ComposerPrimitive.Input aria-label="Message" />
      <ComposerPrimitive.Send>Send</ComposerPrimitive.Send>
    </ComposerPrimitive.Root>
  );
}
