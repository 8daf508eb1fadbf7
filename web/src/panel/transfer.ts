import { MAX_IMPORT } from "../generated/limits.js";
import type { Refusal } from "../model/types.js";
import { attempt, explainError } from "./failures.js";
import type { Texts } from "./locales/en.js";
import type { Notice } from "./memory.js";
import type { Session } from "./session.js";

const fail = (session: Session, error: unknown) =>
  session.notify({ ...explainError(error, session.text), failure: true });

/** Safari allows the write only within the click, so it is handed text that is still on its way. */
async function writeClipboard(text: Promise<string>): Promise<boolean> {
  try {
    const blob = text.then((markdown) => new Blob([markdown], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return copyByCommand(await text);
  }
}

/** A plain HTTP origin has no `navigator.clipboard`. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill);
  return copied;
}

export async function copy(session: Session): Promise<void> {
  try {
    const copied = await writeClipboard(session.plan.export("markdown"));
    session.notify(copied ? { text: session.text.copied } : { text: session.text.copyFailed, failure: true });
  } catch (error) {
    fail(session, error);
  }
}

export async function download(session: Session): Promise<void> {
  try {
    const file = new Blob([await session.plan.export("markdown")], { type: "text/markdown;charset=utf-8" });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `${session.text.fileName}.md`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (error) {
    fail(session, error);
  }
}

function explainImport({ code, field, message }: Refusal, text: Texts): Notice {
  if (code === "exists") return { text: text.importNotEmpty };
  if (code === "forbidden") return { text: text.forbidden };
  if (field === "encoding") return { text: text.importEncoding };
  return { text: text.importFailed, detail: message };
}

/** The engine gets bytes, since only it can tell their encoding. Its text names the lines left out. */
export function importFile(session: Session, file: File): void {
  session.enqueue(async () => {
    // One byte too many is enough to be refused, so a film picked by mistake is not read.
    const call = file
      .slice(0, MAX_IMPORT + 1)
      .arrayBuffer()
      .then(session.plan.import);
    const result = await attempt(session, call, undefined, explainImport);
    if (result) session.notify({ text: session.text.imported, subject: file.name, detail: result.text });
  });
}
