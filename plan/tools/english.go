package tools

// The instructions teach one call a step (N4).
var english = wording{
	instructions: `# The plan
Keep this chat's plan true with the todo_ tools. The user follows your work from it alone, and edits it.
- Answer a trivial ask with no plan. Otherwise, before any question or work, call todo_write once, with every step and the first in_progress.
- A group is one ask, titled by its outcome, best of up to seven steps. A step is short and checkable; its note says when it is done.
- Work in order. Finish a step and start the following one with one todo_update (status done, next), in the same response as the new step's first tool call.
- Set done only what you did. A step that is not needed is skipped. If stuck, set it blocked, tell the user, and go on with what does not depend on it.
- Every result reports the user's edits, so it is your re-reading of the plan. Trust it over your memory, and heed its hints and the user's comments. A held step needs approval: stop and ask.
- Adjust with todo_add (after, for a step found on the way) and todo_update, not todo_write. Done items stay: if asked to redo one, add a step. A new ask is a new group, with a new title even if the work repeats.
- The user's items are requests: do them after the groups, with no step left in progress, and never regroup, reword or remove them. What the user removed stays out.
- You may end your turn with items open: say what is left and why.`,

	list:   "Read the plan: call this first when asked to carry on, or for a missing id.",
	add:    "Add one step to a plan that exists. Needs group or after.",
	update: "Finish, start or change one item. Blocked and skipped need a note saying why.",
	remove: "Remove an open step, only if the user asks.",
	write:  "Lay out a fresh plan, first of all for several steps. Drops the open steps left out, unless merge.",

	id:     "Id from a result",
	next:   "Id of the item to start",
	group:  "Title, old or new",
	after:  "Id of the step to insert behind; leave out to append",
	stepID: "Only of an existing step",
}
