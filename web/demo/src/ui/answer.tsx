import { isToolUIPart } from "ai";
import type { Plan } from "chatplan";
import { isPlanPart } from "chatplan/ai-sdk";
import type { Message } from "../chat/conversations.js";
import { type Activity, ToolCalls } from "./tool-calls.js";

type Block = { key: number } & (
  | { type: "text" | "reasoning"; text: string }
  | { type: "calls"; parts: Activity[] }
);

/** A model's words are shown as text, never as markup. */
export function Answer({ message, plan }: { message: Message; plan: Plan }) {
  return (
    <div className="answer">
      {blocksOf(message).map((block) => {
        if (block.type === "calls") return <ToolCalls key={block.key} parts={block.parts} plan={plan} />;
        const words = (
          <p key={block.key} dir="auto">
            {block.text}
          </p>
        );
        if (block.type === "text") return words;
        return (
          <details key={block.key} className="aside">
            <summary>Thinking</summary>
            {words}
          </details>
        );
      })}
    </div>
  );
}

/** Calls with no words between them make one block. */
function blocksOf(message: Message): Block[] {
  const blocks: Block[] = [];
  for (const [key, part] of message.parts.entries()) {
    const last = blocks.at(-1);
    if (isToolUIPart(part) || isPlanPart(part)) {
      if (last?.type === "calls") last.parts.push(part);
      else blocks.push({ key, type: "calls", parts: [part] });
    } else if ((part.type === "text" || part.type === "reasoning") && part.text.trim()) {
      blocks.push({ key, type: part.type, text: part.text.trim() });
    }
  }
  return blocks;
}
