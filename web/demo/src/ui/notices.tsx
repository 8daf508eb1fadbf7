import { notice } from "../notice.js";
import { applyUpdate, update } from "../offline.js";
import { useStore } from "../store.js";
import { IconButton } from "./icons.js";

export function Notices() {
  const release = useStore(update);
  const said = useStore(notice);
  return (
    <>
      {release !== "none" && (
        <div className="notice" role="status">
          <p>
            {release === "held" ? "Close the demo's other tabs, then update." : "A new version is ready."}
          </p>
          <button type="button" className="button" onClick={applyUpdate}>
            Update
          </button>
        </div>
      )}
      {said && (
        <div className={said.failure ? "notice failure" : "notice"} role="alert">
          <p>{said.text}</p>
          <IconButton icon="close" label="Dismiss" onClick={() => notice.set(undefined)} />
        </div>
      )}
    </>
  );
}
