// Package turn has what the four commands of an agent's turn take and give. The engine keeps the turn: what
// the model is told, whether it is asked again, and which of the app's tools may run. A loop only carries
// messages:
//
//	Begin
//	repeat:
//		Notes: add them to the conversation, and ask the model
//		a response with calls: Apply, run the calls that may run, and send their Runs with the next command
//		a response without:    End, with its text, and add any notes
//	until a reply says Ended
//	End, without a text, however the loop was left
package turn

// Command is one of the four.
type Command string

// The values are the engine's own names for them.
const (
	// Begin starts a turn, and ends the agent's earlier one.
	Begin Command = "turnBegin"
	// Notes comes before each request to the model, and counts it.
	Notes Command = "turnNotes"
	// Apply takes the calls of one response. With no calls it only asks whether the turn still runs.
	Apply Command = "turnApply"
	// End finishes the turn, unless the model has more to hear first.
	End Command = "turnEnd"
)

// DefaultMaxSteps is how many requests a turn may make unless it says otherwise.
const DefaultMaxSteps = 100

// MaxCalls is the most calls, and the most runs, in one command.
const MaxCalls = 1000

// MaxSaid is how much of the end of a response's text is worth passing to End, in bytes or in UTF-16 units.
const MaxSaid = 100_000

// What a host gives a call that the engine could not answer. Unreachable takes the failure's code.
const (
	Interrupted = "This call was interrupted, and may or may not have taken effect."
	Unreachable = NotRun + "The plan could not be read or saved (%s)."
)

// Bridge is for an assistant's message between a tool's result and a user's message or a note. Some providers,
// Mistral among them, refuse the one straight after the other.
const Bridge = "(I have these results.)"

// The text of every stopped call starts with NotRun. One that starts with WhichStep only asks the model to
// think again, so a transcript may hide it.
const (
	NotRun    = "Not run. "
	WhichStep = NotRun + "Which step is this for? "
)

// Reconcile says what an agent that stops with work left is reminded of.
type Reconcile string

// ThisTurn is the default. It covers the tasks that the agent worked on in this turn, and the user's items
// that it heard of.
const (
	ThisTurn  Reconcile = "turn"
	WholePlan Reconcile = "all"
	Nothing   Reconcile = "off"
)

// Request holds the arguments of all four commands. Each reads only its own.
type Request struct {
	// Turn is what Begin gave. Apply also works without it, for calls that are made outside a turn.
	Turn string `json:"turn,omitempty"`

	// Key, for Begin, is the id of the user's message. The same key again rewinds the plan.
	Key string `json:"key,omitempty"`
	// Review, for Begin, holds what the agent lays out until the user approves it.
	Review bool `json:"review,omitempty"`
	// Resume, for Begin and in place of a Key, goes on with the agent's last turn, as after a tool's approval.
	// With a Turn, it goes on only if that is still the last.
	Resume bool `json:"resume,omitempty"`
	// MaxSteps, for Begin, is the most requests to the model.
	MaxSteps int `json:"maxSteps,omitempty"`

	// Position, for Notes, names the last thing that the conversation holds of the agent's side. Asked again
	// from the same position, as after a Stop that lost the notes, the plan repeats its news.
	Position string `json:"position,omitempty"`
	// Extra, for Notes and End, counts the responses that the last request brought beyond the first.
	Extra int `json:"extra,omitempty"`

	// Runs, for Notes, Apply and End, are the calls of work that have ended since the last command, in the model's
	// order. They count for the step that was in progress after the last Notes or Apply.
	Runs []Run `json:"runs,omitempty"`

	// Calls, for Apply, are those of one response, in the model's order.
	Calls []Call `json:"calls,omitempty"`
	// Check, for Apply, says that the app checks each item that the agent finishes. If one has none of the Verdicts,
	// the reply has Checks and nothing has changed. Send the same request again, with a verdict added for each.
	Check    bool      `json:"check,omitempty"`
	Verdicts []Verdict `json:"verdicts,omitempty"`
	// More says that the calls are of the same response as those of the last Apply.
	More bool `json:"more,omitempty"`
	// Preview gives the answers, and changes nothing.
	Preview bool `json:"preview,omitempty"`

	// Said, for End, is the text of a response that had no calls. Without it the turn ends at once.
	Said *string `json:"said,omitempty"`
	// Reconcile goes with Said.
	Reconcile Reconcile `json:"reconcile,omitempty"`
	// Paused, for End, says that the turn may be resumed, so a named agent keeps its step.
	Paused bool `json:"paused,omitempty"`
	// Waiting is Paused, for a turn that waits for the user.
	Waiting bool `json:"waiting,omitempty"`
}

// Call is one call of a response. Any but the plan's five tools is work.
type Call struct {
	Name string `json:"name"`
	// Args are a plan call's, as the model sent them. The engine does not read those of work.
	Args string `json:"args,omitempty"`
	// Fault stands in for arguments that a host could not pass on: "size", "depth" or "value".
	Fault string `json:"fault,omitempty"`
	// ID is optional. A plan call that repeats a successful one's ID and arguments is not applied again.
	ID string `json:"id,omitempty"`
	// Unguarded work runs unless the turn has ended.
	Unguarded bool `json:"unguarded,omitempty"`
	// Withheld is for a plan call that cannot apply now, as when it awaits approval. It stops the work beside it.
	Withheld bool `json:"withheld,omitempty"`
}

// Run is a call of work that really ran. A call that was stopped or denied is none.
type Run struct {
	// Tool is cut to 64 characters.
	Tool   string `json:"tool"`
	Failed bool   `json:"failed,omitempty"`
	// ID is optional. It makes sending a list again safe: the run that was counted last, and those before it, are passed over.
	ID string `json:"id,omitempty"`
}

// Check asks the app whether an item is really done.
type Check struct {
	Key string `json:"key"`
	// Item is a plan.Item, as the call would leave it.
	Item JSON `json:"item"`
}

// JSON is a value that is still to be decoded.
type JSON string

// MarshalJSON gives the value as it is.
func (j JSON) MarshalJSON() ([]byte, error) { return []byte(j), nil }

// UnmarshalJSON keeps the value as it is.
func (j *JSON) UnmarshalJSON(value []byte) error {
	*j = JSON(value)
	return nil
}

// Verdict answers the Check with that Key.
type Verdict struct {
	Key    string      `json:"key"`
	Result CheckResult `json:"result"`
	// Text goes with Refused. The model and the user are shown its first 4,000 characters.
	Text string `json:"text,omitempty"`
}

// CheckResult is what came of the app's check.
type CheckResult string

// An item that has Passed is marked as checked, and an Unchecked one finishes without the mark. It stays open if
// the check has Refused it, or is Broken and could not tell.
const (
	Passed    CheckResult = "passed"
	Unchecked CheckResult = "unchecked"
	Refused   CheckResult = "refused"
	Broken    CheckResult = "broken"
)

// Reply is what each of the four commands gives.
type Reply struct {
	// Turn comes from Begin.
	Turn string `json:"turn,omitempty"`
	// Ended says that the turn is over: run no more work, and do not ask the model again.
	Ended bool `json:"ended,omitempty"`
	// Notes go at the end of the conversation in the user's name, and stay there.
	Notes []Note `json:"notes,omitempty"`
	// StepsLeft is how many more times Notes will let the model be asked.
	StepsLeft int `json:"stepsLeft,omitempty"`
	// Answers has one for each call, in the same order.
	Answers []Answer `json:"answers,omitempty"`
	// Checks, unless empty, are the items that need a verdict first. No call has applied, and none may run.
	Checks []Check `json:"checks,omitempty"`
	// Stop, unless empty, is what guarded work gets because of these plan calls, for a guard that runs elsewhere.
	Stop string `json:"stop,omitempty"`
	// Activity, unless empty, is what the agent is now doing. The host reports it.
	Activity string `json:"activity,omitempty"`
}

// Note is something to tell the model between two of its responses.
type Note struct {
	// Kind is "news" or "reminder".
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// Answer is what becomes of one call.
type Answer struct {
	// Run says to run this work. Any other call has Text as its result.
	Run  bool   `json:"run,omitempty"`
	Text string `json:"text,omitempty"`
	// Stopped is the code of why the call did not run. Give the model Text as the framework's error or denial.
	Stopped string `json:"stopped,omitempty"`
	// Mistake marks a plan call that was refused for the model's own mistake, and not for a decision of the user's.
	Mistake bool `json:"mistake,omitempty"`
}
