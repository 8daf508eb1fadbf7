// Chats for the cases of the AI SDK. `sdk` is stacks/ai-sdk.ts as a version's app loads it.

/** A chat whose route runs planTurn. `settings` go to streamText, and `options` to planTurn. */
export function turnChat(
  sdk,
  { model, plan, provider = sdk.openaiModel, settings = {}, options = {}, chat = {} },
) {
  const { ai, chatplan, react } = sdk;
  async function route(request: Request) {
    const { messages } = await request.json();
    const stream = chatplan.planTurn(plan, { messages, abortSignal: request.signal, ...options }, (turn) =>
      ai.streamText({
        ...turn,
        ...sdk.settings,
        model: provider(model),
        tools: chatplan.planTools(plan),
        ...(typeof settings === "function" ? settings(turn) : settings),
      }),
    );
    return ai.createUIMessageStreamResponse({ stream });
  }
  return new react.Chat({ id: "chat", transport: sdk.overHttp(route), ...chat });
}

/** A chat behind planTransport, whose route has only the tools' definitions unless `settings` say otherwise. */
export function transportChat(
  sdk,
  { model, plan, provider = sdk.openaiModel, settings = {}, options = {}, chat = {} },
) {
  const { ai, chatplan, react } = sdk;
  async function route(request: Request) {
    const messages = await ai.convertToModelMessages((await request.json()).messages);
    const all = {
      ...sdk.settings,
      messages,
      abortSignal: request.signal,
      tools: chatplan.planTools(),
      ...settings,
    };
    return ai.streamText({ ...all, model: provider(model) }).toUIMessageStreamResponse();
  }
  const transport = chatplan.planTransport(sdk.overHttp(route), { get: () => plan }, options);
  return new react.Chat({ id: "chat", transport, ...chat });
}

export const partsOf = (chat) => chat.messages.flatMap(({ parts }) => parts);

export const ownTool = ({ ai }, more: object) => ({
  inputSchema: ai.jsonSchema({ type: "object", properties: {} }),
  ...more,
});
