import { usePlan } from "chatplan/react";
import { useState } from "react";
import { shareLinkTo } from "../chat/navigation.js";
import type { Session } from "../chat/session.js";
import { syncs } from "../plans.js";
import { sharing } from "../sharing.js";
import { useStore } from "../store.js";
import { Dialog } from "./dialog.js";
import { Icon } from "./icons.js";

export function ShareButton({ session }: { session: Session }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="button quiet" onClick={() => setOpen(true)}>
        <Icon name="link" /> <span className="roomy">Share</span>
      </button>
      {open && (
        <Dialog title="Share this plan" onClose={() => setOpen(false)}>
          <ShareLink session={session} />
        </Dialog>
      )}
    </>
  );
}

function ShareLink({ session: { id, plan } }: { session: Session }) {
  const { sync } = usePlan(plan).status;
  const [label, setLabel] = useState("Copy");
  const available = useStore(sharing);
  if (available && !syncs)
    return <p>The sync server has answered since this page started. Reload to share.</p>;
  if (available === false || !syncs) {
    return (
      <p>
        This plan lives in this browser, and its tabs share it. For two browsers, start the demo with{" "}
        <code>make run</code>, which also runs the sync server.
      </p>
    );
  }
  const copy = () =>
    navigator.clipboard.writeText(shareLinkTo(id)).then(
      () => setLabel("Copied"),
      () => setLabel("Not copied"),
    );
  return (
    <>
      <p>
        Open this link in another browser or a private window on this computer. Both edit and steer one plan,
        live. The agent and the messages stay here.
      </p>
      <div className="copy">
        <input
          readOnly
          aria-label="Link"
          value={shareLinkTo(id)}
          onFocus={(event) => event.target.select()}
        />
        <button type="button" className="button primary" aria-live="polite" onClick={copy}>
          {label}
        </button>
      </div>
      {sync !== "live" && <p className="hint">The other browser catches up once this one is connected.</p>}
    </>
  );
}
