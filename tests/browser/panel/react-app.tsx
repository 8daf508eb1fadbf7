import { createPlans } from "chatplan";
import { TasksPanel, usePlan } from "chatplan/react";
import { StrictMode, useRef, useState } from "react";

export const plans = createPlans();

const TOOL_NAMES = { run_tests: "Run the tests" };

function Chat() {
  const [chat, setChat] = useState("first");
  const [asked, setAsked] = useState("");
  const panel = useRef(null);
  const plan = chat ? plans.get(chat) : undefined;
  const { todos, status, dropped } = usePlan(plan);
  return (
    <>
      <input aria-label="Chat" value={chat} onChange={(event) => setChat(event.target.value)} />
      <output>{status.loaded ? `${todos.length} in ${panel.current?.localName}` : "not loaded"}</output>
      <p>{dropped.length} dropped in all</p>
      <TasksPanel
        toolNames={TOOL_NAMES}
        ref={panel}
        plan={plan}
        className="side"
        readonly={chat === "first"}
        hideEmpty={!chat}
        steer={chat === "second"}
        onContinue={({ reason }) => setAsked(reason)}
        onLink={({ url }, event) => {
          event.preventDefault();
          setAsked(url);
        }}
        {...(chat === "second" && { lang: "en-GB", title: "Plan" })}
      >
        <i slot="actions">{asked}</i>
      </TasksPanel>
    </>
  );
}

export const app = (
  <StrictMode>
    <Chat />
  </StrictMode>
);
