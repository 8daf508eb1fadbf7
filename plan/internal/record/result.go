package record

import "github.com/chatplan/chatplan/plan/internal/json"

// The codes of a hint.
const (
	HintPaused            = "paused"
	HintNext              = "next"
	HintAllDone           = "all_done"
	HintNothingInProgress = "nothing_in_progress"
	HintOutOfOrder        = "out_of_order"
	HintGroupTooBig       = "group_too_big"
	HintUserAdded         = "user_added"
	HintUserRemoved       = "user_removed"
	HintUserChanged       = "user_changed"
	HintRefilled          = "refilled"
	HintNotApplied        = "not_applied"
	HintRepaired          = "repaired"
	HintReplaced          = "replaced"
	HintSkippedRemoved    = "skipped_removed"
	HintAlreadyDone       = "already_done"
	HintNotStarted        = "not_started"
	HintUnchanged         = "unchanged"
	HintDuplicate         = "duplicate"
	HintRemovedElsewhere  = "removed_elsewhere"
	HintKept              = "kept"
	HintNeedsApproval     = "needs_approval"
)

// Result is the answer to a command, as hosts read it and as a remembered call stores it.
type Result struct {
	OK    bool
	Text  string
	Hints []Hint
	Item  *Item
	Error *Refusal
	// Start is for the guard, and no host sees it.
	Start Start
}

// Start is what became of the step that a tool call went on to. It is zero if the call went on to none.
type Start struct {
	// ID is "" if there is no such step.
	ID string
	// Refused is the code of why the step is not in progress.
	Refused string
	// Fresh says that it is, and was not before.
	Fresh bool
	// Unfinished is the item whose finish was refused, and with it the call. The rest is then what the call would have done.
	Unfinished string
}

// StartField carries a Start.
func StartField(c *json.Codec, name string, field *Start) {
	c.Object(name, *field != Start{}, func() json.Shape { return field })
}

// Fields reads and writes the members.
func (s *Start) Fields(c *json.Codec) {
	c.Text("id", &s.ID)
	c.Text("refused", &s.Refused)
	c.Bool("fresh", &s.Fresh)
}

// Hint is advice on the order of work, or news of what the user did.
type Hint struct{ Code, ID string }

// Fields reads and writes the result.
func (r *Result) Fields(c *json.Codec) {
	c.Always = true
	c.Bool("ok", &r.OK)
	c.Text("text", &r.Text)
	c.Always = r.OK
	c.List("hints", len(r.Hints), func(i int) json.Shape {
		if i == len(r.Hints) {
			r.Hints = append(r.Hints, Hint{})
		}
		return &r.Hints[i]
	})
	c.Object("item", r.Item != nil, func() json.Shape { return json.Made(&r.Item) })
	StartField(c, "start", &r.Start)
	if !c.Reading() {
		c.Object("error", r.Error != nil, func() json.Shape { return r.Error })
	}
}

// Fields reads and writes the hint.
func (h *Hint) Fields(c *json.Codec) {
	c.Text("code", &h.Code)
	c.Text("id", &h.ID)
}
