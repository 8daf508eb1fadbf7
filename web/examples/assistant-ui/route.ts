import { frontendTools } from "@assistant-ui/react-ai-sdk";
import {
  convertToModelMessages,
  createUIMessageStreamResponse,
  type LanguageModel,
  streamText,
  toUIMessageStream,
} from "ai";
import { planTools, repairPlanCall } from "chatplan/ai-sdk";
import { instructions } from "chatplan/tools";

/** For `/api/chat`. assistant-ui sends the page's system prompt and tools with each request. */
export function chatRoute(model: LanguageModel, isSignedIn: (request: Request) => Promise<boolean>) {
  return async (request: Request): Promise<Response> => {
    if (!(await isSignedIn(request))) return new Response("Sign in first.", { status: 401 });
    const { messages, system = "", tools } = await request.json();
    const { stream } = streamText({
      model,
      messages: await convertToModelMessages(messages),
      abortSignal: request.signal,
      instructions: `${system}\n\n${instructions()}`,
      tools: { ...frontendTools(tools), ...planTools() },
      repairToolCall: repairPlanCall,
    });
    return createUIMessageStreamResponse({ stream: toUIMessageStream({ stream }) });
  };
}
