import { LEASE_MS, WAITING_MS } from "../generated/limits.js";
import type { Report, Word } from "../model/activity.js";
import type { TurnReply } from "../model/turn.js";
import type { Activity } from "../model/types.js";
import { Renewer } from "../timing/renewer.js";
import { Timer } from "../timing/timer.js";

/** An agent's name. */
type Agent = string | undefined;

/** Stands for all the agents that the server knows of. */
const SERVER = Symbol();

/** What the agents are doing, here or elsewhere. Word from elsewhere is a lease, so a dead agent lapses. */
export class Activities {
  /** Only of those that are not idle, like `#heard`. */
  readonly #own = new Map<Agent, Report>();
  readonly #heard = new Map<Agent | typeof SERVER, { activity: Activity; expiry: Timer }>();
  /** The turn that made a report, if one did. */
  readonly #turns = new WeakMap<Report, string>();
  readonly #renewer = new Renewer<Agent>();
  readonly #announce: (report: Report) => void;
  readonly #onChange: () => void;

  constructor(announce: (report: Report) => void, onChange: () => void) {
    this.#announce = announce;
    this.#onChange = onChange;
  }

  /** Of the agents in this page. */
  get own(): Activity {
    return busiest([...this.#own.values()]);
  }

  get shown(): Activity {
    return busiest([...this.#own.values(), ...this.#heard.values()]);
  }

  /** An agent that was never at work here cannot end the work of one elsewhere. */
  set(activity: Activity, agent?: string): void {
    if (activity !== (this.#own.get(agent)?.activity ?? "idle")) this.#say({ activity, agent });
  }

  /** A turn says again that it works for as long as it runs. Once it is overtaken, it says nothing more. */
  followTurn({ activity, ended }: TurnReply, turn: string | undefined, agent?: string): void {
    const own = this.#own.get(agent);
    if (activity === "working") {
      this.#say({ activity, agent }, turn);
    } else if (activity) {
      this.set(activity, agent);
    } else if (ended && own && turn && this.#turns.get(own) === turn) {
      this.#own.delete(agent);
      this.#onChange();
    }
  }

  #say(report: Report, turn?: string): void {
    const { activity, agent } = report;
    activity === "idle" ? this.#own.delete(agent) : this.#own.set(agent, report);
    if (turn) this.#turns.set(report, turn);
    this.#lease(agent, "idle");
    this.#lease(SERVER, "idle");
    this.#renewer.start(agent, () => {
      const stands = !turn && this.#own.get(agent) === report;
      if (stands) this.#announce(report);
      return stands;
    });
    this.#announce(report);
    this.#onChange();
  }

  /** Every agent in this page is over. */
  end(): void {
    for (const agent of [...this.#own.keys()]) this.set("idle", agent);
  }

  /** Nothing that was heard of the plan stays. */
  forget(): void {
    for (const source of [...this.#heard.keys()]) this.#lease(source, "idle");
  }

  /** For a tab that has just begun to watch. */
  repeat(): void {
    for (const report of this.#own.values()) this.#announce(report);
  }

  hearTab({ activity, agent }: Report): void {
    // The user answered in another tab, so the agent here waits no more.
    if (activity === "working" && this.#own.get(agent)?.activity === "waiting") this.#own.delete(agent);
    // The server's last word covered what that agent did before, and no other comes while offline.
    if (activity !== (this.#heard.get(agent)?.activity ?? activity)) this.#lease(SERVER, "idle");
    this.#lease(agent, activity);
    this.#onChange();
  }

  hearServer({ activity, ttl = LEASE_MS, waiting, hadLease }: Word): void {
    if (activity !== "waiting" && !waiting) {
      // Nobody waits, so a wait that is known here was answered on another device.
      const worksElsewhere = activity === "working" && this.own !== "working";
      for (const [agent, report] of this.#own) {
        if (report.activity === "waiting" && (worksElsewhere || hadLease(report))) this.#own.delete(agent);
      }
      for (const [source, lease] of this.#heard) {
        if (worksElsewhere && lease.activity === "waiting") this.#lease(source, "idle");
      }
    }
    this.#lease(SERVER, activity, ttl, waiting);
    this.#onChange();
  }

  #lease(source: Agent | typeof SERVER, activity: Activity, ttl = LEASE_MS, thenWaiting = false): void {
    this.#heard.get(source)?.expiry.clear();
    this.#heard.delete(source);
    if (activity === "idle") return;
    const expiry = new Timer();
    this.#heard.set(source, { activity, expiry });
    expiry.set(Math.min(ttl, activity === "working" ? LEASE_MS : WAITING_MS), () => {
      this.#lease(source, thenWaiting ? "waiting" : "idle", WAITING_MS);
      this.#onChange();
    });
  }
}

function busiest(leases: readonly { activity: Activity }[]): Activity {
  if (leases.some(({ activity }) => activity === "working")) return "working";
  return leases.length > 0 ? "waiting" : "idle";
}
