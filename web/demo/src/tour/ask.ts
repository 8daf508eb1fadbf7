// What the user's message asks of the tour. A model would understand it, and a script needs rules.

import { type News, newsIn } from "./news.js";
import { type Item, itemsIn } from "./picture.js";
import { groupsStated, linesOf, type Situation } from "./situation.js";
import { findStep, STORIES, type Story, storyFor } from "./stories.js";

const GO_ON =
  /^(?:(?:please|ok|okay|yes|sure|now|go on|go ahead|go|carry on|continue|keep going|resume|proceed|do it|start|finish|approved?|i approve|with the plan)\b[\s\p{P}]*)+$/iu;
const NO_WORK =
  /^(?:(?:no|stop|wait|cancel|forget|never mind|that|it|please|thanks|thank you)\b[\s\p{P}]*)+$/iu;

export function asksForNothing({ ask }: Situation): boolean {
  return NO_WORK.test(ask);
}

/** The work to lay out, if the message is a new ask. */
export function storyAsked(situation: Situation, items: readonly Item[]): Story | undefined {
  const { ask, reason } = situation;
  if (reason || GO_ON.test(ask) || stepAnswered(situation, items)) return undefined;
  return STORIES.find(({ prompt }) => prompt === ask) ?? storyFor(ask);
}

/** The step whose question the message answers. */
export function stepAnswered({ ask, reason, before }: Situation, items: readonly Item[]): Item | undefined {
  const wasBlocked = ({ id }: Item) =>
    before.findLast(({ input }) => input.id === id)?.input.status === "blocked";
  return reason
    ? undefined
    : items.find((item) => wasBlocked(item) && findStep(item.title)?.answers?.test(ask));
}

/** The items that the message asks for. Work that the user stopped earlier is not among them. */
export function itemsAsked(situation: Situation, items: readonly Item[]): Item[] {
  const { ask, reason, before, rounds } = situation;
  const named = ({ title }: { title: string }) => ask.includes(`“${title}”`);
  const news = rounds.flatMap(linesOf).flatMap((line) => newsIn(line) ?? []);
  const isNews = ({ id }: Item, changes: readonly News["change"][]) =>
    news.some((edit) => edit.id === id && changes.includes(edit.change));
  const sentBack = items.filter((item) => isNews(item, ["sent back"]));
  if (reason === "sent_back") {
    return items.filter((item) => isNews(item, ["sent back", "added", "inserted", "restored"]));
  }
  if (reason === "added") {
    const addedSince = rounds
      .slice(1)
      .flatMap(linesOf)
      .map((line) => newsIn(line))
      .filter((news) => news?.change !== "changed");
    const count = Number(/^I added (\d+) /.exec(ask)?.[1]);
    const pasted = count ? items.filter((item) => !item.group).slice(-count) : [];
    return items.filter(
      (item) => named(item) || pasted.includes(item) || addedSince.some((news) => news?.id === item.id),
    );
  }

  const writesNow = rounds.flatMap(({ exchanges }) => exchanges).filter(({ tool }) => tool === "todo_write");
  const write = [...before, ...writesNow].findLast(({ tool }) => tool === "todo_write");
  const goesOn = reason === "continue" || GO_ON.test(ask);
  if (!write || goesOn) return [...items];

  // Ids outlast a rewording, and titles do not.
  const stated = groupsStated(write);
  const written = itemsIn(write.result)
    .filter(({ group }) => group && stated.includes(group.title))
    .map(({ id }) => id);
  const answered = stepAnswered(situation, items);
  const wanted = items.filter(
    (item) =>
      written.includes(item.id) ||
      item === answered ||
      sentBack.includes(item) ||
      named(item) ||
      (item.group && named(item.group)),
  );
  return items.filter(({ group }) => !group || wanted.some((item) => item.group === group));
}
