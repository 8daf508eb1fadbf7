import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { convertToModelMessages, createUIMessageStreamResponse, streamText, toUIMessageStream } from "ai";
import { planTools, repairPlanCall } from "chatplan/ai-sdk";
import { instructions } from "chatplan/tools";
import { currentUser } from "../../session";

const { MODEL_URL = "http://localhost:11434/v1", MODEL = "qwen3", MODEL_KEY } = process.env;
const provider = createOpenAICompatible({ name: "model", baseURL: MODEL_URL, apiKey: MODEL_KEY });

export async function POST(request: Request) {
  if (!(await currentUser())) return new Response("Sign in first.", { status: 401 });
  const { messages } = await request.json();
  const { stream } = streamText({
    model: provider(MODEL),
    instructions: instructions(),
    messages: await convertToModelMessages(messages),
    tools: planTools(),
    repairToolCall: repairPlanCall,
    abortSignal: request.signal,
  });
  return createUIMessageStreamResponse({ stream: toUIMessageStream({ stream }) });
}
