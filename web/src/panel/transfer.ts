import { MAX_IMPORT } from "../generated/limits.js";
import type { Refusal } from "../model/types.js";
import { attempt, explainError } from "./failures.js";
import type { PanelStrings } from "./locales/en.js";
import type { Notice } from "./memory.js";
import type { Session } from "./session.js";

const fail = (session: Session, error: unknown) =>
  session.notify({ ...explainError(error, session.text), failure: true });

/** It rejects where the browser has no clipboard to offer, as on a plain HTTP origin. */
async function writeClipboard(text: Promise<string>): Promise<void> {
  // Safari allows the write only within the click, so it is handed text that is still on its way.
  const blob = text.then((markdown) => new Blob([markdown], { type: "text/plain" }));
  blob.catch(() => {});
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

export async function copy(session: Session): Promise<void> {
  const markdown = session.plan.export("markdown");
  const [exported, written] = await Promise.allSettled([markdown, writeClipboard(markdown)]);
  if (exported.status === "rejected") fail(session, exported.reason);
  else if (written.status === "rejected") session.notify({ text: session.text.copyFailed, failure: true });
  else session.notify({ text: session.text.copied });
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

function explainImport({ code, field, message }: Refusal, text: PanelStrings): Notice {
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
