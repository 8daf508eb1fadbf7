/** `openai` is the Chat Completions API, which many servers speak, and `responses` is OpenAI's newer one. */
const PROVIDERS = ["openai", "responses", "anthropic"] as const;

/** Where a model is, and how to ask it. */
export interface Endpoint {
  readonly provider: (typeof PROVIDERS)[number];
  readonly address: string;
  readonly model: string;
  /** For this address alone. It may be empty. */
  readonly key: string;
  readonly rememberKey: boolean;
}

/** A key never follows the address to another server. */
export function withAddress(current: Endpoint, address: string): Endpoint {
  const sameServer = parseAddress(address)?.origin === parseAddress(current.address)?.origin;
  return { ...current, address, key: sameServer ? current.key : "" };
}

/** What is wrong with the settings, if anything. */
export function faultOf({ address, model, key }: Endpoint): string | undefined {
  const url = parseAddress(address);
  if (!url) return "The address must start with http:// or https://, as in http://localhost:11434/v1.";
  if (url.username || url.password || url.search || url.hash) {
    return "The address must be only a server and a path. A key goes in its own field.";
  }
  if (!model) return "Name the model.";
  if (/[^!-~]/.test(key)) return "The key holds a space or a character that no key has. Paste it again.";
}

export function parseEndpoint(stored: unknown): Endpoint | undefined {
  const { provider, address, model, key, rememberKey } = Object(stored);
  if (!PROVIDERS.includes(provider)) return undefined;
  if (![address, model, key].every((field) => typeof field === "string")) return undefined;
  const endpoint = { provider, address, model, key, rememberKey: rememberKey === true };
  return faultOf(endpoint) ? undefined : endpoint;
}

function parseAddress(address: string): URL | undefined {
  return /^\s*https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
}
