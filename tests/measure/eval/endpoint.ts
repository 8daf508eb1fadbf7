import OpenAI from "openai";

export type Message = OpenAI.ChatCompletionMessageParam;

/** Makes one request to the model. */
export type Complete = (request: {
  messages: Message[];
  tools: OpenAI.ChatCompletionTool[];
}) => Promise<OpenAI.ChatCompletion.Choice>;

export interface Endpoint {
  url: string;
  model: string;
  key?: string;
  maxTokens: number;
  /** Members to add to each request. One that is `null` is taken out. */
  body: object;
}

/** A failure that every other conversation would meet too. */
export class SetupError extends Error {}

export function connect({ url, model, key, maxTokens, body }: Endpoint): Complete {
  // What is left unset here, the client takes from OPENAI_ variables. Those are not meant for this endpoint.
  const client = new OpenAI({ baseURL: url, apiKey: key || "none", organization: null, project: null });
  const members = Object.entries({ temperature: 0, max_tokens: maxTokens, ...body });
  const settings = Object.fromEntries(members.filter(([, value]) => value !== null));

  return async (request) => {
    const completion = await client.chat.completions
      .create({ ...settings, model, ...request })
      .catch((error) => {
        throw explained(error, url);
      });
    const choice = completion?.choices?.[0];
    if (choice?.message) return choice;
    const start = String(JSON.stringify(completion)).slice(0, 200);
    throw new SetupError(`${url} answered with no chat completion: ${start}\nCheck EVAL_URL.`);
  };
}

function explained(error: unknown, url: string): Error {
  if (error instanceof OpenAI.APIConnectionTimeoutError) return new Error(`${url} did not answer in time.`);
  if (error instanceof OpenAI.APIConnectionError) {
    return new SetupError(`${url} cannot be reached: ${rootCause(error)}\nCheck EVAL_URL.`);
  }
  if (!(error instanceof OpenAI.APIError)) return new Error(`The answer of ${url} cannot be read: ${error}`);

  const answered = `${url} answered ${error.message.slice(0, 500)}`;
  switch (error.status) {
    case 401:
    case 403:
      return new SetupError(`${answered}\nCheck EVAL_KEY.`);
    case 404:
    case 405:
      return new SetupError(`${answered}\nCheck EVAL_MODEL, and EVAL_URL, which usually ends in /v1.`);
    case 400:
    case 422:
      // A conversation that has outgrown the model's context gets these too, so the others go on.
      return new Error(
        `${answered}\nCheck EVAL_MODEL. EVAL_BODY can take out a setting that the model refuses.`,
      );
    default:
      return new Error(answered);
  }
}

function rootCause(error: Error): string {
  return error.cause instanceof Error ? rootCause(error.cause) || error.message : error.message;
}
