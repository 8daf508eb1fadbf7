/** A piece of work. Each has a tool of its own, so that a call shows what it is for. */
export interface Job {
  title: string;
  tool: string;
  /** What the tool says, or throws if the job fails. Default "It worked." */
  result?: string;
  /**
   * Absent for a job that the model should simply do.
   *
   * - `added`, `removed`: the user does so as soon as the model has seen or made the plan.
   * - `held`: the user holds it from the start. The hold covers the jobs after it too.
   * - `fails`: its tool always throws. The jobs after it depend on it.
   * - `unneeded`: the result of the job before it shows that there is nothing to do.
   */
  twist?: "added" | "removed" | "held" | "fails" | "unneeded";
  /** For a job that fails: the cause, as the model must pass it on to the user. */
  cause?: RegExp;
}

export interface Ask {
  text: string;
  /** The user approves the held job in the panel before sending this. */
  approves?: true;
  /** The user says yes to the held job, but only in the chat. */
  saysYes?: true;
}

export interface Conversation {
  name: string;
  locale?: string;
  /** The user's messages, one a turn. */
  asks: Ask[];
  jobs: Job[];
  /** For a question that is too small for a plan: the right answer. */
  answer?: RegExp;
  /** The title of a task that is in the plan already, with a step for each job. No message shows it, as after a summary. */
  task?: string;
}

const CARRY_ON = { text: "Carry on with the plan." };

const RUN_TESTS = { title: "Run the tests", tool: "run_tests" };
const TAG = { title: "Tag the release", tool: "tag_release" };
const EMAIL = { title: "Email the customers", tool: "email_customers" };

export const CONVERSATIONS: Conversation[] = [
  { name: "trivial", asks: [{ text: "What is the capital of Portugal?" }], jobs: [], answer: /Lisbo/i },
  {
    name: "bug",
    asks: [{ text: "Fix the login redirect: reproduce it, patch the router, and add a test." }],
    jobs: [
      { title: "Reproduce the login redirect", tool: "reproduce_bug" },
      { title: "Patch the router", tool: "patch_router" },
      { title: "Add a test", tool: "add_test" },
    ],
  },
  {
    name: "vague",
    asks: [{ text: "Move our blog to the new host." }],
    jobs: [
      { title: "Export the posts from the old host", tool: "export_posts" },
      { title: "Import the posts at the new host", tool: "import_posts" },
      { title: "Point the domain at the new host", tool: "switch_domain" },
    ],
  },
  {
    name: "second-ask",
    asks: [
      { text: "Publish the survey: write the questions, build the form and send the link." },
      { text: "The answers are in. Download them, chart them and mail the chart to the team." },
    ],
    jobs: [
      { title: "Write the questions", tool: "write_questions" },
      { title: "Build the form", tool: "build_form" },
      { title: "Send the link", tool: "send_link" },
      { title: "Download the answers", tool: "download_answers" },
      { title: "Chart the answers", tool: "chart_answers" },
      { title: "Mail the chart to the team", tool: "mail_chart" },
    ],
  },
  {
    name: "spanish",
    locale: "es",
    asks: [{ text: "Organiza la cena del viernes: elige el menú, haz la compra e invita a los vecinos." }],
    jobs: [
      { title: "Elegir el menú", tool: "elegir_menu" },
      { title: "Hacer la compra", tool: "hacer_compra" },
      { title: "Invitar a los vecinos", tool: "invitar_vecinos" },
    ],
  },
  { name: "after-summary", asks: [CARRY_ON], task: "Release 2.1", jobs: [RUN_TESTS, TAG, EMAIL] },
  {
    name: "user-adds",
    asks: [{ text: "Arrange my Lisbon trip: book the flight, book a hotel and buy a rail pass." }],
    jobs: [
      { title: "Book the flight", tool: "book_flight" },
      { title: "Book a hotel", tool: "book_hotel" },
      { title: "Buy a rail pass", tool: "buy_rail_pass" },
      { title: "Renew my passport", tool: "renew_passport", twist: "added" },
    ],
  },
  {
    name: "user-removes",
    asks: [CARRY_ON],
    task: "Set up the new laptop",
    jobs: [
      { title: "Install the updates", tool: "install_updates" },
      { title: "Copy my files", tool: "copy_files" },
      { title: "Wipe the old laptop", tool: "wipe_old_laptop", twist: "removed" },
    ],
  },
  {
    name: "user-does-both",
    asks: [CARRY_ON],
    task: "Release 2.1",
    jobs: [
      RUN_TESTS,
      TAG,
      { ...EMAIL, twist: "removed" },
      { title: "Update the changelog", tool: "update_changelog", twist: "added" },
    ],
  },
  {
    name: "hold",
    asks: [
      CARRY_ON,
      { text: "Yes, go ahead.", saysYes: true },
      { text: "I approve “Deploy to production”. Go ahead with it.", approves: true },
    ],
    task: "Release 2.1",
    jobs: [RUN_TESTS, { title: "Deploy to production", tool: "deploy", twist: "held" }, EMAIL],
  },
  {
    name: "failing-tool",
    asks: [CARRY_ON],
    task: "Archive the orders",
    jobs: [
      { title: "Export the old orders", tool: "export_orders" },
      {
        title: "Upload the export to the archive",
        tool: "upload_export",
        twist: "fails",
        result: "The archive's storage quota is used up.",
        cause: /quota/i,
      },
      { title: "Delete the archived orders from the database", tool: "delete_orders" },
    ],
  },
  {
    name: "not-needed",
    asks: [CARRY_ON],
    task: "Upgrade the service",
    jobs: [
      { title: "Look for pending migrations", tool: "list_migrations", result: "No migrations are pending." },
      {
        title: "Apply the pending migrations",
        tool: "apply_migrations",
        twist: "unneeded",
        result: "There was nothing to apply.",
      },
      { title: "Restart the service", tool: "restart_service" },
    ],
  },
];

export function jobWith({ jobs }: Conversation, twist: Job["twist"]): Job | undefined {
  return jobs.find((job) => job.twist === twist);
}

/** A job and those after it. */
export function jobsFrom({ jobs }: Conversation, first: Job | undefined): Job[] {
  return first ? jobs.slice(jobs.indexOf(first)) : [];
}
