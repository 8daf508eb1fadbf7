// For a transcript that hides what is the plan's, or folds it into a line.

import type { Snapshot } from "../../model/types.js";
import { language } from "../language.js";
import { isPlanTool, wasQuestioned, wasStopped, wasUnreachable } from "../turn/calls.js";
import { addedKind, DATA, noteIn } from "./notes.js";
import { isCall, type Part, toolOf } from "./parts.js";

const LINES = {
  en: {
    todo_list: "Read the plan",
    todo_write: "Lay out the plan",
    todo_add: "Add {}",
    todo_remove: "Remove {}",
    todo_update: "Update {}",
    in_progress: "Start {}",
    done: "Finish {}",
    skipped: "Skip {}",
    blocked: "Wait for you on {}",
    next: ", then start {}",
    untitled: "a step",
    titled: "“{}”",
    news: "Hear of your edits",
    reminder: "Check what is left",
    continue: "Continue",
    questioned: "Check which step this is for",
  },
  es: {
    todo_list: "Leer el plan",
    todo_write: "Trazar el plan",
    todo_add: "Añadir {}",
    todo_remove: "Quitar {}",
    todo_update: "Actualizar {}",
    in_progress: "Empezar {}",
    done: "Terminar {}",
    skipped: "Omitir {}",
    blocked: "Esperarte en {}",
    next: " y empezar {}",
    untitled: "un paso",
    titled: "«{}»",
    news: "Recibir tus cambios",
    reminder: "Revisar lo que queda",
    continue: "Continuar",
    questioned: "Comprobar para qué paso es",
  },
};

/**
 * Whether a message's part is a call to one of the five tools, something that an adapter told the model, or a
 * call that the plan stopped only to ask which step it is for.
 */
export function isPlanPart(part: { type: string }): boolean {
  const known = part as Part;
  if (isCall(known)) return isPlanTool(toolOf(known)) || wasQuestioned(known.errorText);
  return known.type === DATA || noteIn(known) !== undefined || addedKind(known) !== undefined;
}

/**
 * The message to draw. It leaves out the plan's parts, and the calls that the plan kept from running: a
 * transcript would draw those as failures, in words that were meant for the model. Never store the result.
 */
export function withoutPlanParts<Message extends { parts: { type: string }[] }>(message: Message): Message {
  const parts = message.parts.filter((part) => !isPlanPart(part) && !wasKeptBack(part as Part));
  return parts.length === message.parts.length ? message : { ...message, parts };
}

function wasKeptBack(part: Part): boolean {
  return isCall(part) && wasStopped(part.errorText) && !wasUnreachable(part.errorText);
}

/**
 * One line for a part of the plan's, such as `Finish “Book”, then start “Pack”`, or `undefined` if there is
 * nothing to show. It names what the model asked for, which the plan may have refused. Titles come from `snapshot`.
 */
export function describePlanPart(
  part: { type: string },
  { locale, snapshot }: { locale?: string; snapshot?: Snapshot } = {},
): string | undefined {
  const lines = LINES[language(locale)];
  const known = part as Part;
  const kind = addedKind(known) === "news" ? "news" : noteIn(known)?.kind;
  if (kind) return lines[kind];
  if (isCall(known) && wasQuestioned(known.errorText)) return lines.questioned;
  if (!isCall(known) || !isPlanTool(toolOf(known))) return undefined;

  const tool = toolOf(known) as Extract<keyof typeof lines, `todo_${string}`>;
  const { id, title, status, next } = Object(known.input);
  const about = (line: string, text: unknown) =>
    fill(line, typeof text === "string" && text ? fill(lines.titled, text) : lines.untitled);
  if (tool !== "todo_update") return about(lines[tool], titleOf(snapshot, id) ?? title);
  const verb =
    (["in_progress", "done", "skipped", "blocked"] as const).find((name) => name === status) ?? tool;
  const then = next && verb !== "in_progress" ? about(lines.next, titleOf(snapshot, next)) : "";
  return about(lines[verb], titleOf(snapshot, id)) + then;
}

function fill(line: string, text: string): string {
  return line.split("{}").join(text);
}

function titleOf(snapshot: Snapshot | undefined, id: unknown): string | undefined {
  for (const { todos } of snapshot ? [...snapshot.groups, snapshot] : []) {
    const item = todos.find((todo) => todo.id === id);
    if (item) return item.title;
  }
  return undefined;
}
