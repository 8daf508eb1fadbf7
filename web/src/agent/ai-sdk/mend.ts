// Makes a conversation one that any provider takes, whatever Stop, a dropped stream or another provider left
// in it. A message is mended the same way in every request, so no history is rewritten.

import type { UIMessage } from "ai";
import { INTERRUPTED } from "../../generated/tools.js";
import { CallIds } from "../turn/call-ids.js";
import { asObject, isPlanTool } from "../turn/calls.js";
import { type CallPart, isCall, isSpoken, type Part, stepsOf, toolOf } from "./parts.js";

interface Present {
  /** The answer that is being written. Its approvals are still to be acted on. */
  answer: UIMessage | undefined;
  /** The ids that the provider gave in this stream. It may need them back as they are. */
  ownIds: ReadonlySet<string>;
}

export function mend<Message extends UIMessage>(messages: readonly Message[], present: Present): Message[] {
  const ids = new CallIds();
  return messages.map((message) => {
    if (message.role !== "assistant") return message;
    const parts = stepsOf(message.parts)
      .flatMap(withoutUnfinished)
      .map((part) => {
        if (!isCall(part) || part.providerExecuted) return part;
        const call = withObjectInput(part);
        if (message === present.answer && call.state.startsWith("approval-")) return call;
        const own = present.ownIds.has(call.toolCallId);
        return { ...withResult(call), toolCallId: own ? call.toolCallId : ids.acceptable(call.toolCallId) };
      });
    return { ...message, parts };
  });
}

/** Providers refuse a response that ends in thinking or in blank text. */
function withoutUnfinished(step: Part[]): Part[] {
  const last = step.findLastIndex(isSpoken);
  return step.filter((part, index) => {
    if (isCall(part)) return isSpoken(part);
    if (part.type === "text") return last >= 0;
    return part.type !== "reasoning" || index < last;
  });
}

function withObjectInput(call: CallPart): CallPart {
  if (!isPlanTool(toolOf(call))) return call;
  return { ...call, input: asObject(call.input ?? Object(call).rawInput) };
}

function withResult(call: CallPart): CallPart {
  const answered = call.state.startsWith("output-") && !Object(call).preliminary;
  if (answered) return call;
  const { approval: _approval, output: _output, preliminary: _preliminary, ...open } = Object(call);
  return { ...open, state: "output-error", errorText: INTERRUPTED };
}
