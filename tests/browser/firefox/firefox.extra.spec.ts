// Firefox, over WebDriver BiDi.

import puppeteer from "puppeteer-core";
import { installedFirefox } from "../../support/programs.js";
import { runMainTests } from "../main-tests.js";

/** With no screen, Firefox says that there is no mouse. This is a fine pointer that can hover. */
const MOUSE = { "ui.primaryPointerCapabilities": 6, "ui.allPointerCapabilities": 6 };

runMainTests(async () => {
  const executablePath = installedFirefox();
  if (!executablePath) throw new Error("No Firefox found: install it, or set FIREFOX to its path.");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox: MOUSE,
    timeout: 55_000,
  });
  return {
    close: () => browser.close(),
    async open(url) {
      const tab = await browser.newPage();
      await tab.goto(url);
      return tab;
    },
  };
});
