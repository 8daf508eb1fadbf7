import "chatplan/panel";
import type { Plan, PlansOptions } from "chatplan";
import { accepted, keep, plansIn, toGroups } from "./stores/chatplan.js";
import { check, type Kept, loadStore, type Status, statusChanges, stepsOf, type Task } from "./workload.js";

export interface Setting {
  name: string;
  tasks: readonly Task[];
  sync?: { url: string; token: string };
}

/** One way to change a status. */
export interface Way extends Kept {
  /** Only this many of the first steps are changed. */
  reach?: number;
  /** What `in_progress` is stored as. */
  started?: string;
  /** Runs before a batch of changes, and off the clock. Gives the function that undoes it. */
  enter?(): Promise<() => void>;
  /** Runs after a batch, and on the clock. */
  settle?(): Promise<void>;
}

async function written({ name, tasks }: Setting, options?: PlansOptions): Promise<Plan> {
  const plan = plansIn(name, options).get(name);
  await accepted(plan.call("todo_write", toGroups(tasks)));
  return plan;
}

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** The ways other than each store's usual one. The first word of a name is the store. */
export const WAYS: Record<string, (setting: Setting) => Promise<Way>> = {
  async "dexie put"({ name, tasks }) {
    const kept = (await (await loadStore("dexie")).create(name, tasks)) as Kept & {
      overwrite: Kept["setStatus"];
    };
    return { ...kept, setStatus: kept.overwrite };
  },

  async "chatplan callId"(setting) {
    const plan = await written(setting);
    const setStatus = (id: string, status: Status) =>
      accepted(plan.call("todo_update", { id, status }, { callId: crypto.randomUUID() }));
    return { ...keep(plan), setStatus };
  },

  /** Another user of the database has to be told of each write. It watches nothing, so it reads nothing. */
  async "chatplan shared"(setting) {
    plansIn(setting.name).subscribe(() => {});
    return keep(await written(setting));
  },

  async "chatplan tick"(setting) {
    const plan = await written(setting);
    const setStatus = (id: string, status: Status) =>
      accepted(plan.user.update(id, { status: status === "pending" ? status : "done" }));
    return { ...keep(plan), setStatus, started: "done" };
  },

  async "chatplan checkpoints"(setting) {
    const plan = await written(setting);
    const kept = keep(plan);
    const changes = statusChanges(stepsOf(kept.tasks()));
    for (let turn = 0; turn < 100; turn++) {
      await accepted(plan.checkpoint(`turn ${turn}`));
      for (let call = 0; call < 2; call++) await kept.setStatus(...changes.next().value);
    }
    return kept;
  },

  /** Each change is drawn and laid out, in a row that is on screen. Only one panel shows at a time. */
  async "chatplan panel"(setting) {
    const plan = await written(setting);
    const kept = keep(plan);
    const panel = Object.assign(document.createElement("chatplan-panel"), { plan });
    panel.style.cssText = "position:fixed;top:0;width:400px;height:600px;content-visibility:hidden";
    document.body.append(panel);
    return {
      ...kept,
      reach: 10,
      async enter() {
        panel.style.contentVisibility = "visible";
        for (let frame = 0; frame < 3; frame++) await nextFrame();
        return () => panel.style.setProperty("content-visibility", "hidden");
      },
      async setStatus(id, status) {
        await kept.setStatus(id, status);
        await panel.updateComplete;
        const row = panel.shadowRoot?.getElementById(`row-${id}`);
        check(
          row?.offsetHeight && row.part.contains("current") === (status !== "pending"),
          "the row's redraw",
        );
      },
    };
  },

  /** A batch lasts until the server has acknowledged all of it. */
  async "chatplan sync"(setting) {
    const { url = "", token = "" } = setting.sync ?? {};
    const plan = await written(setting, { sync: { url, token: () => token } });
    let changed = () => {};
    plan.subscribe(() => changed());
    const settle = () =>
      new Promise<void>((resolve, reject) => {
        changed = () => {
          const { sync, unsent, refused } = plan.status();
          if (refused.length > 0 || !["connecting", "live"].includes(sync))
            reject(new Error(`Sync is ${sync}.`));
          else if (sync === "live" && unsent === 0) resolve();
        };
        changed();
      });
    await settle();
    return { ...keep(plan), settle };
  },
};
