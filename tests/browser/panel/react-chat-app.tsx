// A panel whose props the test sets, with `show`. What it sends as a message goes to `sent`.

import { createPlans } from "chatplan";
import { TasksPanel } from "chatplan/react";
import { Component, StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

class Boundary extends Component {
  state = {};
  static getDerivedStateFromError = (error) => ({ error });
  render() {
    return this.state.error ? <output>{this.state.error.message}</output> : this.props.children;
  }
}

const root = createRoot(document.body.appendChild(document.createElement("main")));
const sent = [];
const sendMessage = ({ text }) => sent.push(text);

function show({ chat, key, ...props }) {
  const panel = <TasksPanel chat={chat && { sendMessage, ...chat }} {...props} />;
  flushSync(() =>
    root.render(
      <StrictMode>
        <Boundary key={key}>{panel}</Boundary>
      </StrictMode>,
    ),
  );
}

Object.assign(window, { createPlans, sent, show });
