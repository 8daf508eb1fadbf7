/** Both ids are letters, digits and a dash, so they need no escaping. */
export function page(account: string, chatId: string): Response {
  const html = `<!doctype html>
<html lang="en">
  <title>A plan in the app's own Worker</title>
  <meta name="viewport" content="width=device-width" />
  <link rel="icon" href="data:," />
  <body style="max-width: 28rem; margin: 2rem auto; font-family: system-ui">
    <chatplan-panel></chatplan-panel>
    <p><button value="POST">Run the agent</button> <button value="DELETE">Delete the chat</button></p>
    <output style="white-space: pre-wrap"></output>
    <script type="module">
      import { createPlans } from "/chatplan.js";
      import "/panel.js";

      const plans = createPlans({ account: "${account}", sync: { url: "/api/plans" } });
      document.querySelector("chatplan-panel").plan = plans.get("${chatId}");
      for (const button of document.querySelectorAll("button")) {
        button.onclick = async () => {
          const response = await fetch("/api/chats/${chatId}", { method: button.value });
          document.querySelector("output").textContent = await response.text();
        };
      }
    </script>
  </body>
</html>`;
  return new Response(html, { headers: { "content-type": "text/html; charset=utf-8" } });
}
