import { doneStories } from "./done-stories.js";
import { mishaps } from "./mishaps.js";
import { stories } from "./stories.js";
import { turnStories } from "./turn-stories.js";

/** Plays everything through each of the named stacks, which `base` gives as `stacks`. */
export function playAll(base, names: string[]) {
  const test = base.extend({
    name: ["", { option: true }],
    stack: ({ stacks, name }, use) => use(stacks[name]),
  });
  for (const name of names) {
    test.describe(name, () => {
      test.use({ name });
      stories(test);
      turnStories(test);
      doneStories(test);
      // Anthropic never reuses an id and refuses a history that does, and AG-UI's client takes it for a replay.
      mishaps(test, { reusedIds: !/anthropic|AG-UI/i.test(name) });
    });
  }
}
