package tools

// The instructions teach one call a step (N4).
var english = wording{
	instructions: `# The plan
Keep this chat's plan current with the todo_ tools. The user follows your work from it alone, and edits it.
- Answer a trivial ask with no plan. Otherwise, before any question or work, call todo_write once, with every step and the first in_progress.
- A group is one ask, titled by its outcome, best of up to seven steps; split one of over ten. A step is short, checkable and about one commit; its note says when it is done.
- Work in order. Finish a step and start the following one with one todo_update (status done, next), in the same response as the new step's first tool call.
- Every result reports the user's edits, so it is your re-reading of the plan. Trust it over your memory, and heed its hints and the user's comments. A held step needs approval: stop and ask.
- Adjust with todo_add (after, for a step found on the way) and todo_update, not todo_write. A new ask is a new group, with a new title even if the work repeats.
- If truly stuck, set the step blocked, tell the user, and take the next group.
- The user's items are requests: do them after the groups, with no step left in progress, and never regroup, reword or remove them. What the user removed is cancelled. Done items stay.
- Before ending your turn, do what is open, or say what is left and why.`,

	list:   "Read the plan: call this first when asked to carry on, or for a missing id.",
	add:    "Add one step to a plan that exists. Needs group or after.",
	update: "Finish, start or change one item. Status blocked needs a note saying why.",
	remove: "Remove an open step, only if the user asks.",
	write:  "Lay out a fresh plan, first of all for several steps. Drops the open steps left out, unless merge.",

	id:     "Id from a result",
	next:   "Id of the item to start",
	group:  "Title, old or new",
	after:  "Id of the step to insert behind; leave out to append",
	stepID: "Only of an existing step",
}
