import { convertToModelMessages, jsonSchema, streamText, wrapLanguageModel } from "ai";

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

let probed: Promise<boolean> | undefined;

/**
 * Whether `streamText` runs a tool as soon as its own call has streamed, as it does before 6.0.260 and 5.0.241.
 * Only a trial tells, with a model that sends one call and does not finish.
 */
export function startsCallsEarly(): Promise<boolean> {
  probed ??= hasSteering().then((isRecent) => !isRecent && runsUnfinishedCall());
  return probed;
}

async function runsUnfinishedCall(): Promise<boolean> {
  let ran = false;
  const call = { type: "tool-call", toolCallId: "probe", toolName: "probe", input: "{}" };
  const doStream = async () => ({ stream: new ReadableStream({ start: (parts) => parts.enqueue(call) }) });
  // Wrapping gives it the version of the specification that this SDK wants.
  const bare = {
    specificationVersion: "v3",
    provider: "chatplan",
    modelId: "probe",
    supportedUrls: {},
    doStream,
  };
  const model = wrapLanguageModel({ model: bare as never, middleware: {} });
  const probe = { inputSchema: jsonSchema({ type: "object" }), execute: () => (ran = true) };
  const parts = streamText({ model, prompt: "probe", tools: { probe } }).fullStream.getReader();
  let part = await parts.read();
  while (!part.done && part.value.type !== "tool-call") part = await parts.read();
  await new Promise((resolve) => setTimeout(resolve));
  void parts.cancel().catch(() => {});
  // A trial that went wrong has shown nothing, so it counts as the worse answer.
  return ran || part.done;
}
