/** An edit of the user's, as a result words it. */
export interface News {
  readonly change: "added" | "inserted" | "restored" | "removed" | "changed" | "sent back";
  /** A group has none. */
  readonly id?: string;
  readonly title: string;
  readonly formerTitle?: string;
  readonly status?: string;
  readonly held?: boolean;
  readonly moved: boolean;
  readonly comment?: string;
}

const EDIT =
  /^The user (added|removed|changed|sent) (?:(\w{6})|the group) "(.*?)"( back| to ".*?")?\.( .*)?$/;

export function newsIn(line: string): News | undefined {
  const [, verb, id, title = "", place, rest = ""] = EDIT.exec(line) ?? [];
  if (!verb) return undefined;
  // The user's own words come last, and may look like anything.
  const [facts = ""] = rest.split(/ (?:Note|Comment): /);
  const added = place === " back" ? "restored" : place ? "inserted" : "added";
  return {
    change: verb === "sent" ? "sent back" : verb === "removed" || verb === "changed" ? verb : added,
    id,
    title,
    formerTitle: / It was "(.*?)"\./.exec(facts)?.[1],
    status: verb === "sent" ? "pending" : / It is now (\w+)\./.exec(facts)?.[1],
    held: facts.includes(" It is held") || (facts.includes(" It is approved") ? false : undefined),
    moved: / It (now follows|now comes first|has a new place)/.test(facts),
    comment: / Comment: (.*)/.exec(rest)?.[1],
  };
}

export function reactionTo({ change, title, formerTitle, status, held, moved, comment }: News): string[] {
  return [
    change === "removed" && `You removed “${title}”, so I'll skip it.`,
    change === "restored" && `“${title}” is back in the plan.`,
    change === "sent back" && `You sent “${title}” back, so I'll redo it.`,
    change === "inserted" && `You added the step “${title}”, so I'll do it in its place.`,
    change === "added" && `You added “${title}”, so I'll finish with that.`,
    formerTitle && `You reworded “${formerTitle}” as “${title}”, so I'll go by your words.`,
    status === "done" && `You ticked “${title}”, so I'll pass over it.`,
    moved && `You moved “${title}”, so I'll keep to your order.`,
    comment && change !== "sent back" && `I've read your comment on “${title}”: “${comment}”`,
    held && `I'll ask you before I start “${title}”.`,
  ].filter((sentence) => typeof sentence === "string");
}
