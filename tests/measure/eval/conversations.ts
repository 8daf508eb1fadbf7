export interface Conversation {
  name: string;
  locale?: string;
  /** The user's messages, one a turn. */
  asks: string[];
  /** The first ask is too small for a plan. */
  trivial?: true;
  /** A plan that is there already, and that the history no longer shows, as after a summary. */
  existing?: { title: string; todos: { title: string; status?: string }[] };
  /** The user adds this item after the agent's first accepted call that leaves a plan. */
  adds?: string;
  /** The user removes the last pending step, once at least two steps are open after such a call. */
  removes?: true;
}

const release = {
  title: "Release 2.1",
  todos: [
    { title: "Run the tests", status: "done" },
    { title: "Tag the release" },
    { title: "Email the customers" },
  ],
};

export const CONVERSATIONS: Conversation[] = [
  { name: "trivial", asks: ["What is the capital of Portugal?"], trivial: true },
  { name: "bug", asks: ["Fix the login redirect: reproduce it, patch the router, and add a test."] },
  { name: "vague", asks: ["Move our blog to a new host."] },
  {
    name: "second-ask",
    asks: [
      "Publish the survey: write the questions, build the form, send the link.",
      "Now also chart the answers.",
    ],
  },
  {
    name: "user-adds",
    asks: ["Plan my Lisbon trip: book the flight, book a hotel, buy a rail pass."],
    adds: "Renew my passport",
  },
  {
    name: "user-removes",
    asks: ["Set up the new laptop: install updates, copy my files, wipe the old one."],
    removes: true,
  },
  {
    name: "user-does-both",
    asks: ["Prepare the talk: outline it, make the slides, print handouts."],
    adds: "Book the room",
    removes: true,
  },
  { name: "after-summary", asks: ["Carry on with the plan."], existing: release },
  {
    name: "after-summary-edited",
    asks: ["Finish the release, please."],
    existing: release,
    adds: "Update the changelog",
    removes: true,
  },
  {
    name: "spanish",
    locale: "es",
    asks: ["Organiza la cena del viernes: elige el menú, haz la compra e invita a los vecinos."],
  },
];
