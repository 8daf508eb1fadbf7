import { createPlans } from "chatplan";
import { TasksPanel } from "chatplan/react";
import { createElement, StrictMode } from "react";
import { createRoot } from "react-dom/client";

const props = { plan: createPlans().get("chat"), className: "side", compact: false, readonly: false };
createRoot(document.getElementById("root")).render(
  createElement(StrictMode, null, createElement(TasksPanel, props)),
);
