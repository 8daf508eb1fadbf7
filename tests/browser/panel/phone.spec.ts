// By touch, at 320 px.

import { expect, numbered, test } from "./stage.js";

test.use({ viewport: { width: 320, height: 640 }, hasTouch: true });

/** What overflows, cannot be seen, or is too small for a finger. */
const misfits = (page) =>
  page.evaluate(() =>
    [...panel.shadowRoot.querySelectorAll("a, button, input, .title, p")].flatMap((element) => {
      const { left, right, width, height } = element.getBoundingClientRect();
      const small = element.matches("button.icon, .fold, .text, input") && Math.min(width, height) < 31;
      const crushed = element.matches(".title") && width < 100 && height > 3 * width;
      const unseen = !element.checkVisibility({ opacityProperty: true });
      return left < 0 || right > 320 || small || crushed || unseen ? element.outerHTML : [];
    }),
  );

test("nothing overflows, and every control shows and is large enough", async ({ stage, page }) => {
  await stage.open({ own: [{ title: "x".repeat(300), note: "y".repeat(200) }], attributes: 'lang="es"' });
  expect(await misfits(page)).toEqual([]);
  await stage.button("Quitar: Roll out to production").tap();
  await stage.button("Deshacer").tap();
  await expect(stage.box("Roll out to production")).toBeVisible();
});

test("a finger drags an item by its grip, which with steering a tap on the row shows", async ({
  stage,
  page,
}) => {
  const cdp = await page.context().newCDPSession(page);
  const touch = (type, box) =>
    cdp.send("Input.dispatchTouchEvent", { type, touchPoints: box ? [{ x: box.x + 9, y: box.y + 9 }] : [] });
  const grip = stage.row("Item 2").getByTitle("Drag to reorder");
  const carryToTop = async () => {
    await touch("touchStart", await grip.boundingBox());
    await touch("touchMove", await stage.row("Item 0").boundingBox());
    await touch("touchEnd");
    await expect(stage.part("title")).toHaveText(["Item 2", "Item 0", "Item 1"]);
  };
  await stage.open({ groups: [], own: numbered(3, "Item") });
  await carryToTop();

  await stage.open({ groups: [{ title: "Task", todos: numbered(3, "Item") }], own: [], attributes: "steer" });
  await expect(stage.row("Item 2").getByTitle("Drag to reorder")).toBeHidden();
  await stage.row("Item 2").getByText("Item 2").tap();
  await expect(grip).toBeVisible();
  await carryToTop();
});

test("a double tap removes one row, also where the browser does not count taps", async ({ stage, page }) => {
  await stage.open({ groups: [], own: numbered(3, "Item") });
  await page.evaluate(async () => {
    // Both are made first, so that their times are as close as a double tap's on any machine.
    const taps = [0, 1].map(() => new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true }));
    for (const tap of taps) {
      panel.shadowRoot.querySelector("[name=remove]").dispatchEvent(tap);
      while (plan.snapshot().todos.length > 2) await plan.brief();
      await panel.updateComplete;
    }
  });
  await stage.input.pressSequentially("After\n");
  await stage.expectLane(["Item 1", "Item 2", "After"]);
});

for (const attributes of ["", "compact"]) {
  test(`the last row's editor fits above a keyboard, and takes a line break: ${attributes || "full"}`, async ({
    stage,
    page,
  }) => {
    await stage.open({ groups: [], own: numbered(20, "Item"), attributes, style: "max-height: 95dvh" });
    if (attributes) await stage.part("header").getByRole("button").tap();
    const expectUsable = async () => {
      for (const control of [stage.field("Title"), stage.field("Note"), stage.button("Save")]) {
        await expect(control).toBeInViewport({ ratio: 0.95 });
      }
    };
    await stage.button("Edit: Item 19").tap();
    await expectUsable();
    await page.setViewportSize({ width: 320, height: 308 });
    await expectUsable();
    await stage.field("Note").pressSequentially("a\nb\nc\nd");
    await expectUsable();
    await stage.button("Save").tap();
    await expect.poll(async () => (await stage.lane())[19].note).toBe("a\nb\nc\nd");
  });

  test(`a long state leaves room for the title, and large text for the buttons: ${attributes || "full"}`, async ({
    stage,
    page,
  }) => {
    await stage.open({ attributes: `${attributes} lang="es"` });
    const height = async () => (await stage.part("header").boundingBox()).height;
    const before = await height();
    await stage.activity("waiting");
    await expect(stage.part("header")).toContainText("Necesita tu respuesta");
    expect((await stage.part("header").getByText("Keep the return URL").boundingBox()).width).toBeGreaterThan(
      120,
    );
    expect(await height()).toBe(before);
    await page.addStyleTag({ content: "html { font-size: 200% }" });
    expect(await misfits(page)).toEqual([]);
    await stage.panel.evaluate((panel) => panel.setAttribute("steer", ""));
    await stage.activity("idle");
    await expect(stage.button("Continuar")).toBeVisible();
    expect(await misfits(page)).toEqual([]);
  });
}

test("a finger steers, in Spanish", async ({ stage, page }) => {
  await stage.open({ own: [], attributes: 'steer lang="es"' });
  const choose = async (title, choice) => {
    await stage.button(`Acciones: ${title}`).tap();
    await expect(page.getByRole("menu")).toBeInViewport({ ratio: 1 });
    await page.getByRole("menuitem", { name: choice }).tap();
  };
  await choose("Handle an expired session", "Subir");
  await expect(stage.part("title").nth(1)).toHaveText("Handle an expired session");
  await choose("Handle an expired session", "Pregúntame antes");
  await stage.field("Responder: Deploy to staging").fill("En la bóveda");
  await choose("Roll out to production", "Comentar");
  expect(await misfits(page)).toEqual([]);
  await stage.button("Aprobar").tap();
  expect(await stage.events()).toEqual([
    { reason: "approved", text: "Apruebo «Handle an expired session». Adelante." },
  ]);
});
