import { convertToModelMessages } from "ai";

/**
 * Whether this is `ai` 7.1 or later, which has steering messages and the finish reason `interrupted`.
 * The package tells nobody its version, and older ones silently drop such a message.
 */
export async function hasSteering(): Promise<boolean> {
  const steering = {
    type: "steering-message" as const,
    id: "",
    parts: [{ type: "text" as const, text: "." }],
  };
  return (await convertToModelMessages([{ role: "assistant", parts: [steering] }])).length > 0;
}
