// Puts the stage's panel, docked, between a transcript and a composer. In the page, `submits` counts the form's.

import { numbered, type Stage } from "./stage.js";

/** What Tailwind's preflight does to every element, and so to the panel's host. */
const PREFLIGHT = "*, ::before, ::after { box-sizing: border-box; margin: 0; padding: 0; border: 0 solid }";

const STYLE = `${PREFLIGHT}
  body { background: light-dark(#fafafa, #0b0b0d); font-size: 14px; line-height: 1.5 }
  main { display: flex; flex-direction: column; height: 100dvh; max-width: 720px; margin: auto; padding: 0 8px 8px }
  #transcript { flex: auto; display: flex; flex-direction: column-reverse; min-height: 0; overflow: auto }
  #transcript p { margin: 6px 8px }
  #transcript p:nth-child(even) { align-self: end; padding: 6px 12px; border-radius: 14px; background: #8882 }
  .centred { display: flex; flex-direction: column; align-items: center; min-height: 0; flex: none }
  #composer { position: relative; z-index: 50; display: flex; align-items: end; width: 100%; padding: 10px;
    border: 1px solid #8885; border-radius: 12px; background: light-dark(#fff, #18181b) }
  #composer textarea { flex: 1; min-width: 0; background: none; font: inherit; resize: none }
  #composer button { padding: 4px 12px; border-radius: 8px; background: #8883; font: inherit }`;

const PANEL = '<div id="place"></div>';
const COMPOSER = `<div id="composer">
  <textarea aria-label="Message" placeholder="Send a message"></textarea><button>Send</button></div>`;

/** What the panel is a child of. */
export const PARENTS = {
  "a block": `<form>${PANEL}${COMPOSER}</form>`,
  "a flex column": `${PANEL}<form>${COMPOSER}</form>`,
  "a centred flex column": `<form class="centred">${PANEL}${COMPOSER}</form>`,
};

/** The latest message is first. */
const MESSAGES = [
  "I have laid out a plan, and will go through it step by step.",
  "Yes, and ship it as a hotfix.",
  "The redirect drops the return URL. Shall I fix that?",
  "Only with single sign-on, since Tuesday.",
  "Does it happen with a password too?",
  "After signing in, people land on the home page.",
  "Tuesday’s release upgraded the auth library.",
  "What went out this week?",
].map((words) => `<p>${words}</p>`);

export const LONG = [{ title: "Move every table", todos: numbered(60, "Step") }];

/** The agent has just worked on the plan, unless it is `atRest`. */
export async function openChat(
  stage: Stage,
  { parent = "a block", attributes = "steer", atRest = false, ...plan } = {},
) {
  await stage.open({ ...plan, attributes: `docked ${attributes}`, style: "" });
  const html = `<style>${STYLE}</style><main><h1 hidden>Chat</h1>
    <div id="transcript" tabindex="0">${MESSAGES.join("").repeat(5)}</div>${PARENTS[parent]}</main>`;
  await stage.page.evaluate((html) => {
    document.body.innerHTML = html;
    document.querySelector("#place").replaceWith(panel);
    window.submits = 0;
    document.querySelector("form").addEventListener("submit", (event) => {
      event.preventDefault();
      submits++;
    });
    return panel.updateComplete;
  }, html);
  if (!atRest) for (const activity of ["working", "idle"]) await stage.activity(activity);
}
