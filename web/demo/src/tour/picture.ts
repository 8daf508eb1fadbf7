import { type News, newsIn } from "./news.js";
import { linesOf, type Round } from "./situation.js";

export interface Group {
  readonly title: string;
  held: boolean;
}

export interface Item {
  readonly id: string;
  /** The user's own items have none. */
  readonly group?: Group;
  title: string;
  status: string;
  held: boolean;
  comment?: string;
  /** A work tool has come back from it: with the work done, or with a question. */
  worked?: { readonly question?: string };
  /** Its tests have failed, and how far the tour has come with that. */
  trouble?: "failed" | "refused" | "mended";
}

const HEADING = /^# (.*) \(\w+(?:, blocked)?(, held)?, \d[^()]*\)$/;
const ROW = /^(\w{6}) (pending|in_progress|blocked|done)(, held)?(?: by ".*?")?: (.*?)( — .*)?$/;
const STATUS = /^(\w{6}) ".*?" is (\w+)\./;
const HOLD = /^(?:Not run\. )?The user must approve (?:(\w{6})|the group) "(.*)" first\./;
const COMMENT = / the user's comment: (.*)/i;

/** A line of a work tool's result. */
export const REPORT = /^Report on (\w{6}): (.*)/;
export const FAILURE = /Failure on (\w{6}): (.*)/;
const QUESTION = /^Question on (\w{6}): (.*)/;
const REFUSED = /"(.*)" is not done\. The app's check says: /;

/** The plan as an agent knows it: the last listing, and what the results have said since. */
export class Picture {
  /** In plan order. */
  items: Item[] = [];
  /** Something changed that only a listing can place. */
  stale = true;

  constructor(rounds: readonly Round[]) {
    for (const round of rounds) {
      const listing = round.exchanges.find(({ tool }) => tool === "todo_list" || tool === "todo_write");
      if (listing) this.readListing(listing.result);
      for (const line of linesOf(round)) this.readLine(line);
    }
  }

  private find(id?: string): Item | undefined {
    return this.items.find((item) => item.id === id);
  }

  private readListing(text: string): void {
    this.items = itemsIn(text).map((item) => {
      const known = this.find(item.id);
      return { ...item, worked: known?.worked, trouble: known?.trouble };
    });
    this.stale = text.includes("\n(todo_list shows the rest)");
  }

  private readLine(line: string): void {
    const [, id, status] = STATUS.exec(line) ?? [];
    const changed = this.find(id);
    if (changed && status) this.setStatus(changed, status, COMMENT.exec(line)?.[1]);

    const [, askedId, question] = QUESTION.exec(line) ?? [];
    const worked = this.find(askedId ?? REPORT.exec(line)?.[1]);
    if (worked?.trouble === "refused") worked.trouble = "mended";
    else if (worked) Object.assign(worked, { worked: { question }, trouble: undefined });

    const failed = this.find(FAILURE.exec(line)?.[1]);
    if (failed) failed.trouble = "failed";
    const refusedTitle = REFUSED.exec(line)?.[1];
    const refused = this.items.find(
      ({ title, status }) => title === refusedTitle && status === "in_progress",
    );
    if (refused) Object.assign(refused, { worked: undefined, trouble: "refused" });

    const [, heldId, heldTitle] = HOLD.exec(line) ?? [];
    const held = heldId
      ? this.find(heldId)
      : this.items.find((item) => item.group?.title === heldTitle)?.group;
    if (held) held.held = true;

    const news = newsIn(line);
    if (news) this.readNews(news);
    else if (/^The user changed \d+ items\./.test(line)) this.stale = true;
  }

  private setStatus(item: Item, status: string, comment = item.comment): void {
    for (const other of this.items) {
      if (status === "in_progress" && other.status === status) other.status = "pending";
    }
    Object.assign(item, { status, comment, worked: undefined, trouble: undefined });
  }

  private readNews({ change, id, title, status, held, moved, comment }: News): void {
    const item = this.find(id);
    if (change === "removed") {
      this.items = this.items.filter((other) => other !== item);
    } else if (change === "added" && id && !item) {
      this.items.push({ id, title, status: "pending", held: Boolean(held), comment });
    } else if (item && !moved) {
      Object.assign(item, {
        title,
        status: status ?? item.status,
        held: held ?? item.held,
        comment: comment ?? item.comment,
      });
    } else {
      this.stale = true;
    }
  }
}

/** The items in a listing. */
export function itemsIn(listing: string): Item[] {
  const items: Item[] = [];
  let group: Group | undefined;
  for (const line of listing.split("\n")) {
    const [, heading, groupHeld] = HEADING.exec(line) ?? [];
    if (heading) group = { title: heading, held: Boolean(groupHeld) };
    if (line === "User's items:") group = undefined;
    const [, id, status, held, title, notes = ""] = ROW.exec(line) ?? [];
    if (!id || !status || !title) continue;
    items.push({ id, group, title, status, held: Boolean(held), comment: COMMENT.exec(notes)?.[1] });
  }
  return items;
}
