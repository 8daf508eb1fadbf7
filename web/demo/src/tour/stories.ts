// What the tour pretends to do. The order in which it does it comes from the plan.

import type { Group, Item } from "chatplan";

interface Step {
  readonly title: string;
  readonly note?: string;
  /** What the tour says when it has worked on the step. */
  readonly outcome: string;
  /** What it says instead once the user has commented on the step, or sent it back. */
  readonly revised?: string;
  /** The step is done when the tests pass, and they fail until the tour has worked on it. */
  readonly tests?: {
    readonly failure: string;
    /** The note with which the tour tries to tick the step all the same. */
    readonly excuse: string;
    readonly success: string;
  };
  /** A question that blocks the step until the user answers it. */
  readonly question?: string;
  /** The name of the agent that the step is handed to. */
  readonly helper?: string;
  /** What the step produces. */
  readonly link?: { readonly title: string; readonly url?: string };
}

export interface Story {
  readonly prompt: string;
  readonly shows: string;
  /** The plan is laid out for the user to approve. */
  readonly review?: boolean;
  readonly opening: string;
  readonly groups: readonly { readonly title: string; readonly steps: readonly Step[] }[];
}

export const STORIES: readonly Story[] = [
  {
    prompt: "Fix the login redirect and ship it",
    shows: "Review the plan and steer it before it starts",
    review: true,
    opening: "I'll lay out a plan first.",
    groups: [
      {
        title: "Login returns to the right page",
        steps: [
          {
            title: "Reproduce the bug",
            note: "A failing test shows it",
            outcome: "Reproduced it: signing in from /billing lands on the home page.",
          },
          {
            title: "Find the cause",
            outcome: "The OAuth callback drops the return address when it renews the session.",
          },
          {
            title: "Keep the return address",
            note: "Same-origin paths only",
            outcome: "The address now travels in the OAuth state, and the test is green.",
          },
        ],
      },
      {
        title: "The fix is released",
        steps: [
          { title: "Run the full test suite", outcome: "The whole suite passes." },
          { title: "Announce it on the blog", outcome: "The blog post is drafted." },
          {
            title: "Deploy to production",
            note: "Watch sign-in errors",
            outcome: "Deployed, with no new errors.",
          },
        ],
      },
    ],
  },
  {
    prompt: "Organise a team offsite in May",
    shows: "Edit the plan as it runs, and answer a blocked step",
    opening: "Here is my plan. While I work, try removing a step or adding an item in the Tasks panel.",
    groups: [
      {
        title: "The venue is booked",
        steps: [
          { title: "Shortlist two venues", outcome: "Two are free in May: a lake house and a city loft." },
          {
            title: "Book the venue",
            question: "The lake house or the city loft?",
            outcome: "The venue is booked.",
          },
        ],
      },
      {
        title: "The agenda is ready",
        steps: [
          { title: "Collect topics", note: "One from each person", outcome: "Everyone has sent a topic." },
          {
            title: "Draft the schedule",
            outcome: "The schedule has two mornings of work, and free afternoons.",
          },
        ],
      },
    ],
  },
  {
    prompt: "Add a CSV export to the reports page",
    shows: "See a false “done” refused, then send a step back",
    opening: "Here is my plan. Under each step, the Tasks panel shows the tools that really ran.",
    groups: [
      {
        title: "Reports can be exported",
        steps: [
          { title: "Write the exporter", outcome: "The exporter writes one line for each row." },
          {
            title: "Get the tests passing",
            outcome: "A name with a comma in it split its column, so I now put such names in quotes.",
            tests: {
              failure: "1 of 12 tests fails: “Smith, Jo” lands in two columns.",
              excuse: "That test looks flaky",
              success: "All 12 tests pass.",
            },
          },
          {
            title: "Label the button",
            outcome:
              "The button says “Do CSV”. If that won't do, open the task in the Tasks panel and choose Send back in that step's menu.",
            revised: "The button has a new label.",
          },
        ],
      },
    ],
  },
  {
    prompt: "Choose a database for the new app",
    shows: "Two more agents work at once, and leave links",
    opening: "I'll set out the questions, and two other agents will look into them.",
    groups: [
      {
        title: "The database is chosen",
        steps: [
          { title: "List what the app needs", outcome: "It needs one server, many reads and few writes." },
          {
            title: "Try SQLite under load",
            helper: "Tester",
            outcome: "SQLite keeps up with ten times our load.",
            link: { title: "When to use SQLite", url: "https://www.sqlite.org/whentouse.html" },
          },
          {
            title: "Read up on PostgreSQL",
            helper: "Researcher",
            outcome: "PostgreSQL would need a server and backups of its own.",
            link: { title: "Backup and restore", url: "https://www.postgresql.org/docs/current/backup.html" },
          },
          {
            title: "Write the recommendation",
            outcome:
              "I recommend SQLite. The sources are linked under their steps: open the task to see them.",
            link: { title: "decision.md" },
          },
        ],
      },
    ],
  },
];

/** Only a suggestion's exact words find it. */
export function findStory(text: string): Story | undefined {
  return STORIES.find(({ prompt }) => prompt === text);
}

/** The tour has none for an item that the user added or reworded. */
export function scriptFor(item: Item): Step | undefined {
  return STORIES.flatMap(stepsOf).find((step) => isFor(step, item));
}

/** It goes by the steps, since a task's title changes when its story is repeated. */
export function storyOf({ todos }: Group): Story | undefined {
  return STORIES.find((story) => stepsOf(story).some((step) => todos.some((item) => isFor(step, item))));
}

function stepsOf({ groups }: Story): Step[] {
  return groups.flatMap(({ steps }) => steps);
}

function isFor(step: Step, { origin, title }: Item): boolean {
  return origin === "agent" && title === step.title;
}
