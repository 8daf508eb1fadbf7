import { readFile } from "node:fs/promises";
import { join } from "node:path";
// @ts-expect-error The analyzer's declarations leave out its functions.
import { create, ts } from "@custom-elements-manifest/analyzer";
import { DIST, publish, SOURCES } from "../files.js";

const PATH = "web/dist/panel.js";

/** Writes the custom-elements manifest from the element's doc comments, for editors and Storybook. */
export async function writeManifest(): Promise<void> {
  const source = await readFile(join(SOURCES, "panel/element.ts"), "utf8");
  const modules = [ts.createSourceFile(PATH, source, ts.ScriptTarget.ES2022, true)];
  const manifest = create({ modules });

  // The class is not exported, so users see a plain element with the documented fields.
  const [module] = manifest.modules;
  const [element] = module.declarations;
  element.name = "ChatplanPanel";
  element.superclass = { name: "HTMLElement" };
  element.members = element.members.filter(
    (member: { kind: string; description?: string }) => member.kind === "field" && member.description,
  );
  const declaration = { name: element.name, module: PATH };
  module.exports = [{ kind: "custom-element-definition", name: element.tagName, declaration }];
  await publish(join(DIST, "custom-elements.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}
