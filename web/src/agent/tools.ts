import { DEFINITIONS, INSTRUCTIONS } from "../generated/tools.js";
import { language } from "./language.js";

/**
 * A provider's subset of JSON Schema. `plain` suits Anthropic, MCP, the AI SDK, and OpenAI-compatible
 * endpoints with `strict` off.
 */
export type Dialect = "plain" | "openai-strict" | "gemini";

export interface ToolDefinition<D extends Dialect = "plain"> {
  name: string;
  description: string;
  /** Do not validate against it: the engine mends what it can. */
  parameters: D extends "gemini"
    ? Record<string, unknown>
    : { type: "object"; properties: Record<string, object>; required?: string[] };
  /** True in the dialect `openai-strict`, else absent. */
  strict?: true;
}

/**
 * The text for the system prompt. It holds nothing of any plan, so it can be cached.
 * `locale` is a language tag: `es` and `es-MX` give Spanish, and any other gives English.
 */
export function instructions({ locale }: { locale?: string } = {}): string {
  return INSTRUCTIONS[language(locale)];
}

/** The five tools, as a copy that the caller may change. Throws a `RangeError` for an unknown dialect. */
export function toolDefinitions<D extends Dialect = "plain">({
  locale,
  dialect = "plain" as D,
}: {
  locale?: string;
  dialect?: D;
} = {}): ToolDefinition<D>[] {
  const dialects = DEFINITIONS[language(locale)];
  if (!Object.hasOwn(dialects, dialect)) {
    throw new RangeError(`Unknown dialect "${dialect}": use ${Object.keys(dialects).join(", ")}.`);
  }
  return JSON.parse(JSON.stringify(dialects[dialect]));
}
