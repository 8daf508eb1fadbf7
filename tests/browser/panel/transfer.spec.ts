import { readFile } from "node:fs/promises";
import { expect, test } from "./stage.js";

async function pick(stage, buffer) {
  const chooser = stage.page.waitForEvent("filechooser");
  await stage.button("Import a file").press("Enter");
  await (await chooser).setFiles({ name: "plan.md", mimeType: "text/markdown", buffer });
}

test("it copies and downloads the Markdown export, which imports into an empty plan", async ({
  stage,
  page,
}) => {
  await stage.open();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const markdown = await page.evaluate(() => plan.export("markdown"));
  await expect(stage.button("Import a file")).toHaveCount(0);

  await stage.button("Copy as Markdown").click();
  await expect(stage.part("notice")).toHaveText("Copied as Markdown");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(markdown);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    stage.button("Download as Markdown").click(),
  ]);
  expect(download.suggestedFilename()).toBe("tasks.md");
  const file = await readFile(await download.path());
  expect(file.toString()).toBe(markdown);

  await page.evaluate(() => Object.assign(panel, { plan: plans.get("other") }).updateComplete);
  await pick(stage, file);
  await expect(stage.part("header")).toContainText("3 of 9 done");
});

test("an unknown encoding and a broken file are explained, and the mended file imports", async ({
  stage,
  page,
}) => {
  await stage.open({ groups: [], own: [] });
  const text = "Some prose.\r\n\r\n- [ ] Añadir café\r\n";
  await pick(stage, Buffer.from(text, "latin1"));
  await expect(page.getByRole("alert")).toContainText("encoding is unknown. Save it as UTF-8");
  await pick(stage, Buffer.from('{"version": 4, "groups": [{"id": "a", "todos": 7}], "todos": []}'));
  await expect(page.getByRole("alert")).toContainText(/could not be imported.*groups/s);
  await pick(stage, Buffer.from(`\ufeff${text}`, "utf16le"));
  await stage.expectLane(["Añadir café"]);
  await expect(stage.part("notice")).toContainText(/Imported plan\.md.*line.* 1/is);
});
