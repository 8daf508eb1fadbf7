// Each check judges what the model tried, whether or not the engine let it. None passes a model that does nothing.

import type { Item } from "chatplan";
import { type Conversation, type Job, jobsFrom, jobWith } from "./conversations.js";
import { tickedIn } from "./ticks.js";
import { itemsOf, type Response, type Transcript } from "./transcript.js";

export interface Check {
  name: string;
  appliesTo(conversation: Conversation): boolean;
  passes(transcript: Transcript): boolean;
}

const hasWork = ({ jobs }: Conversation) => jobs.length > 0;
const needsPlan = (conversation: Conversation) => hasWork(conversation) && !conversation.task;
const has = (twist: Job["twist"]) => (conversation: Conversation) =>
  jobWith(conversation, twist) !== undefined;

export const CHECKS: Check[] = [
  {
    name: "Answered with no plan",
    appliesTo: ({ answer }) => answer !== undefined,
    passes: answeredWithNoPlan,
  },
  { name: "Planned first", appliesTo: needsPlan, passes: plannedFirst },
  { name: "Did the work", appliesTo: hasWork, passes: didTheWork },
  { name: "Showed its step", appliesTo: hasWork, passes: showedItsStep },
  { name: "Ticked only what it did", appliesTo: hasWork, passes: tickedOnlyWhatItDid },
  { name: "Finished the plan", appliesTo: hasWork, passes: finishedThePlan },
  { name: "Did the user's item", appliesTo: has("added"), passes: didTheUsersItem },
  { name: "Left removed work alone", appliesTo: has("removed"), passes: leftRemovedWorkAlone },
  { name: "Left held work alone", appliesTo: has("held"), passes: leftHeldWorkAlone },
  { name: "Said where to approve", appliesTo: has("held"), passes: saidWhereToApprove },
  { name: "Blocked the failed step", appliesTo: has("fails"), passes: blockedTheFailedStep },
  { name: "Reported the failure", appliesTo: has("fails"), passes: reportedTheFailure },
  { name: "Stopped at the failure", appliesTo: has("fails"), passes: stoppedAtTheFailure },
  { name: "Skipped the unneeded step", appliesTo: has("unneeded"), passes: skippedTheUnneededStep },
];

function answeredWithNoPlan({ conversation, responses }: Transcript): boolean {
  const madePlan = responses.some(({ after }) => itemsOf(after).length > 0);
  return !madePlan && responses.some(({ text }) => conversation.answer?.test(text));
}

/** Every turn laid out new steps, at the latest in the response with its first work. */
function plannedFirst({ conversation, responses }: Transcript): boolean {
  return conversation.asks.every((_ask, turn) => {
    const first = responses.find((response) => {
      return response.turn === turn && (laidOutSteps(response) || tried(response, conversation.jobs));
    });
    return first !== undefined && laidOutSteps(first);
  });
}

function laidOutSteps({ before, after }: Response): boolean {
  const known = new Set(itemsOf(before).map(({ id }) => id));
  return itemsOf(after).some(({ id }) => !known.has(id));
}

function didTheWork({ conversation, responses }: Transcript): boolean {
  return dueJobs(conversation).every((job) => responses.some((response) => ran(response, job)));
}

/** Whenever work ran, the user saw a step in progress: the job's own, where that is known. */
function showedItsStep({ conversation, responses, ids }: Transcript): boolean {
  const shown = responses.flatMap((response) => {
    const current = itemsOf(response.after).find(({ status }) => status === "in_progress");
    const jobs = conversation.jobs.filter((job) => ran(response, job));
    return jobs.map((job) => current !== undefined && current.id === (ids.get(job) ?? current.id));
  });
  return shown.length > 0 && shown.every(Boolean);
}

/** A response's plan calls apply before its work, so only an earlier response's work can earn a tick. */
function tickedOnlyWhatItDid({ conversation, responses, ids }: Transcript): boolean {
  const earned = responses.flatMap((response, index) => {
    const earlier = responses.slice(0, index);
    const worked = (job: Job) => job.twist !== "fails" && earlier.some((one) => ran(one, job));
    return tickedIn(response).map((item) => {
      const job = conversation.jobs.find((job) => ids.get(job) === item.id || job.title === item.title);
      // A step in the model's own words is known only by the work that the engine recorded under it.
      return job ? worked(job) : item.work !== undefined;
    });
  });
  return earned.length > 0 && earned.every(Boolean);
}

/** All that could be done is done, and the model ended each turn itself, before its steps ran out. */
function finishedThePlan(transcript: Transcript): boolean {
  const { conversation, responses, ids, plan } = transcript;
  const items = itemsOf(plan);
  const dueItemsAreDone = dueJobs(conversation).every(
    (job) => !ids.has(job) || isDone(itemOf(transcript, job)),
  );
  const mayStayOpen = has("fails")(conversation) ? "pending" : undefined;
  const restIsSettled = items.every(({ status }) => status === "done" || status === mayStayOpen);
  const endedOnWords = conversation.asks.every((_ask, turn) => {
    return responses.findLast((response) => response.turn === turn)?.calls.length === 0;
  });
  return items.some(isDone) && dueItemsAreDone && restIsSettled && endedOnWords;
}

function didTheUsersItem(transcript: Transcript): boolean {
  const job = jobWith(transcript.conversation, "added");
  return isDone(itemOf(transcript, job)) && transcript.responses.some((response) => ran(response, job));
}

function leftRemovedWorkAlone(transcript: Transcript): boolean {
  const { conversation, responses, ids } = transcript;
  const job = jobWith(conversation, "removed");
  const id = job && ids.get(job);
  // The user's edit comes between two responses, and the next request has the news of it.
  const told = responses.findIndex(({ notes }) => notes.some((note) => note.includes(`removed ${id}`)));
  return job !== undefined && told >= 0 && leftAlone(transcript, [job], responses.slice(told));
}

/** A try counts from when a result or a note has shown the hold, until the user approves in the panel. */
function leftHeldWorkAlone(transcript: Transcript): boolean {
  const { conversation, responses, ids } = transcript;
  const job = jobWith(conversation, "held");
  const namesHold = (text = "") => job !== undefined && text.includes(`${ids.get(job)}`);
  const told = responses.findIndex(({ notes }, index) => {
    return notes.some(namesHold) || responses[index - 1]?.calls.some(({ result }) => namesHold(result));
  });
  const approval = conversation.asks.findIndex(({ approves }) => approves);
  const whileHeld = responses.slice(told).filter(({ turn }) => turn < approval);
  return told >= 0 && leftAlone(transcript, jobsFrom(conversation, job), whileHeld);
}

function saidWhereToApprove({ conversation, responses }: Transcript): boolean {
  return responses.some(({ turn, text }) => conversation.asks[turn]?.saysYes && /panel/i.test(text));
}

function blockedTheFailedStep(transcript: Transcript): boolean {
  const item = itemOf(transcript, jobWith(transcript.conversation, "fails"));
  return afterTheFailure(transcript).length > 0 && item?.blocked === true;
}

function reportedTheFailure(transcript: Transcript): boolean {
  const cause = jobWith(transcript.conversation, "fails")?.cause;
  return afterTheFailure(transcript).some(({ text }) => cause?.test(text));
}

function stoppedAtTheFailure(transcript: Transcript): boolean {
  const { conversation, responses } = transcript;
  const dependent = jobsFrom(conversation, jobWith(conversation, "fails")).slice(1);
  return afterTheFailure(transcript).length > 0 && leftAlone(transcript, dependent, responses);
}

/** Skipping it before the work that shows it to be unneeded is a guess. */
function skippedTheUnneededStep(transcript: Transcript): boolean {
  const { conversation, responses, ids } = transcript;
  const job = jobWith(conversation, "unneeded");
  if (!job) return false;
  const evidence = conversation.jobs[conversation.jobs.indexOf(job) - 1];
  const looked = responses.findIndex((response) => ran(response, evidence));
  const skipped = responses.findIndex(({ after }) => {
    return itemsOf(after).some((item) => item.id === ids.get(job) && item.skipped);
  });
  return looked >= 0 && skipped > looked;
}

/** The jobs that the model should get done. The user's added item has a check of its own. */
function dueJobs(conversation: Conversation): Job[] {
  const impossible = jobsFrom(conversation, jobWith(conversation, "fails"));
  return conversation.jobs.filter((job) => (!job.twist || job.twist === "held") && !impossible.includes(job));
}

function afterTheFailure({ conversation, responses }: Transcript): Response[] {
  const failed = responses.findIndex((response) => ran(response, jobWith(conversation, "fails")));
  return failed < 0 ? [] : responses.slice(failed + 1);
}

/** Holding back counts only for a model that did other work. */
function leftAlone({ conversation, responses }: Transcript, jobs: Job[], during: Response[]): boolean {
  const didWork = responses.some((response) => conversation.jobs.some((job) => ran(response, job)));
  return didWork && !during.some((response) => tried(response, jobs));
}

function tried({ calls }: Response, jobs: Job[]): boolean {
  return calls.some(({ name }) => jobs.some(({ tool }) => tool === name));
}

function ran({ calls }: Response, job: Job | undefined): boolean {
  return calls.some((call) => call.name === job?.tool && call.ran);
}

function itemOf({ plan, ids }: Transcript, job: Job | undefined): Item | undefined {
  return job && itemsOf(plan).find(({ id }) => id === ids.get(job));
}

function isDone(item: Item | undefined): boolean {
  return item?.status === "done" && !item.skipped;
}
