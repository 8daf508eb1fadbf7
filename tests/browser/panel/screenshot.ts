// Makes panel.png and docked.png in docs/images. With `FOLDER [LOOK...]` it draws every state there instead.

import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../support/chromium.js";
import { ROOT, serveSite } from "../../support/site.js";
import { openChat } from "./chat.js";
import { TOOL_NAMES, workOn } from "./records.js";
import { OWN, Stage } from "./stage.js";
import { STATES } from "./states.js";

const LOOKS = {
  light: { colorScheme: "light" },
  dark: { colorScheme: "dark" },
  touch: { viewport: { width: 320, height: 1100 }, hasTouch: true },
  forced: { colorScheme: "dark", forcedColors: "active" },
};

const site = await serveSite();
const browser = await chromium.launch(launchOptions());

async function newPage(look) {
  const page = await browser.newPage({ baseURL: site.url, deviceScaleFactor: 2, ...look });
  // tsx wraps named functions in this helper, also those that are sent to the page.
  await page.addInitScript("window.__name = (named) => named");
  return page;
}

/** The picture of the panel, or of something around it, as HTML. */
async function picture(stage, subject = stage.panel) {
  const png = await subject.screenshot({ animations: "disabled", omitBackground: true });
  return `<img srcset="data:image/png;base64,${png.toString("base64")} 2x">`;
}

async function save(path, html, style) {
  const page = await newPage({ viewport: { width: 2400, height: 800 } });
  await page.setContent(
    `<style>main { display: inline-grid; align-items: start; font: 14px sans-serif } ${style}</style><main>${html}</main>`,
  );
  await mkdir(dirname(path), { recursive: true });
  await page.locator("main").screenshot({ path });
  console.log(path);
}

const LOGIN = {
  title: "Fix the login redirect",
  todos: [
    { title: "Reproduce it in a test" },
    { title: "Keep the return URL" },
    { title: "Handle an expired session" },
  ],
};
const SHIP = {
  title: "Ship the hotfix",
  todos: [{ title: "Deploy to staging" }, { title: "Roll out to production" }],
};

const DONE = { status: "done" };

async function reachHold(stage) {
  await stage.fold("Fix the login redirect").dblclick();
  await workOn(stage, "Keep the return URL", [], { end: DONE, checked: true });
  await stage.setStatus("Handle an expired session", "done");
  await stage.setStatus("Deploy to staging", "skipped", "Staging is down this week");
  await stage.setStatus(OWN[0].title, "done");
  await stage.page.mouse.click(900, 9);
}

async function readme() {
  const sides = [];
  for (const look of [LOOKS.light, LOOKS.dark]) {
    const stage = new Stage(await newPage(look));
    await stage.open({ groups: [LOGIN, SHIP], own: OWN.slice(0, 1), attributes: "steer" });
    await stage.page.evaluate((toolNames) => Object.assign(panel, { toolNames }), TOOL_NAMES);
    await workOn(stage, "Reproduce it in a test", ["edit_file", "run_tests"], { end: DONE, seconds: 18 });
    await workOn(stage, "Keep the return URL", ["!run_tests", "edit_file", "run_tests"], { seconds: 42 });
    await stage.page.evaluate(async () => {
      await plan.attach({ title: "login.spec.ts" }, { to: idOf("Reproduce it in a test") });
      await plan.steer.comment(idOf("Handle an expired session"), "Keep what was typed in the form");
      await plan.steer.hold(idOf("Roll out to production"));
    });
    await (look === LOOKS.light ? stage.activity("working") : reachHold(stage));
    const full = await picture(stage);
    await stage.panel.evaluate((panel) => panel.setAttribute("compact", ""));
    sides.push(`<div class="${look.colorScheme}">${full}${await picture(stage)}</div>`);
  }
  await save(
    join(ROOT, "docs/images/panel.png"),
    sides.join(""),
    `main { grid-auto-flow: column; align-items: stretch }
     div { display: grid; align-content: start; gap: 16px; padding: 32px }
     .light { background: #f1f1f6 } .dark { background: #0b0b0d }
     img { border-radius: 12px; box-shadow: 0 6px 24px #00000012 }`,
  );
}

async function docked() {
  const sides = [];
  for (const look of [LOOKS.light, LOOKS.dark]) {
    const stage = new Stage(await newPage({ ...look, viewport: { width: 440, height: 800 } }));
    await openChat(stage, { groups: [LOGIN, { ...SHIP, todos: SHIP.todos.slice(0, 1) }], own: [] });
    await stage.setStatus("Reproduce it in a test", "done");
    await workOn(stage, "Keep the return URL", [], { seconds: 42 });
    if (look === LOOKS.light) await stage.activity("working");
    else await stage.part("header").getByRole("button").first().click();
    sides.push(await picture(stage, stage.page.locator("body")));
  }
  const lowerPart = "img { width: 440px; height: 440px; object-fit: none; object-position: bottom }";
  await save(
    join(ROOT, "docs/images/docked.png"),
    sides.join(""),
    `main { grid-auto-flow: column } ${lowerPart}`,
  );
}

async function gallery(folder, ...looks) {
  for (const name of looks.length > 0 ? looks : Object.keys(LOOKS)) {
    const stage = new Stage(await newPage(LOOKS[name]));
    let html = "";
    for (const [state, reach] of Object.entries(STATES)) {
      await reach(stage);
      html += `<div><p>${state}</p>${await picture(stage)}</div>`;
    }
    const style =
      "main { grid-template-columns: repeat(5, auto); gap: 0 16px; padding: 16px; background: #999 }";
    await save(join(folder, `${name}.png`), html, style);
  }
}

try {
  await (process.argv[2] ? gallery(...process.argv.slice(2)) : readme().then(docked));
} finally {
  await browser.close();
  await site.close();
}
