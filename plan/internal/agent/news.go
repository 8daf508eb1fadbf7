package agent

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// maxNamed is how many of the user's edits, or of the refused changes, a text names before it only counts them.
const maxNamed = 10

// seeList follows such a count.
const seeList = " Call todo_list to see the plan as it is now."

// News gives what a tool's result would report, without a tool's being called.
func (t *Tools) News() record.Result {
	var r reply
	news := t.History.NewsOnce(0, t.takeNews)
	t.takeUp(news)
	r.tell(news)
	return r.result()
}

func (r *reply) tell(news record.Result) {
	if len(news.Hints) > 0 {
		r.add(reply{lines: []string{news.Text}, hints: news.Hints})
	}
}

// takeUp makes the user's items in the news, and what they have sent back, part of this turn's work.
func (t *Tools) takeUp(news record.Result) {
	for _, hint := range news.Hints {
		if n := t.Tree.Node(hint.ID); n.Live() && (n.Kind == record.Own || n.SentBack && n.Open()) {
			t.History.TakeUp(n)
		}
	}
}

// takeNews words what the agent has yet to hear, and counts it as told.
func (t *Tools) takeNews() record.Result {
	var edits, refills, refusals reply
	cleared, cut := t.History.TakeCutEdits()
	rest, cleared := withoutCleared(t.History.TakeUserEdits(), cleared)
	for _, edit := range rest {
		edits.namesHold = edits.namesHold || edit.Now.Held && edit.Now.Removal == 0
		if edit.Hint == record.HintRefilled {
			refills.hint(edit.Hint, edit.Now.ID, describeRefill(edit))
		} else {
			edits.hint(edit.Hint, edit.Now.ID, t.describe(edit))
		}
	}
	if n := len(edits.hints) + cut; n > maxNamed || cut > 0 {
		edits.lines = []string{"The user changed " + text.Counted(n, "item") + "." + seeList}
	}
	if cut > 0 {
		edits.hints = append(edits.hints, record.Hint{Code: record.HintUserChanged})
	}
	if cleared > 0 {
		edits.hint(record.HintUserRemoved, "", "The user cleared "+strconv.Itoa(cleared)+" finished items. Do not list or do them again.")
	}
	if n := len(refills.hints); n > maxNamed {
		refills.lines = []string{strconv.Itoa(n) + " items" + refilled + seeList}
	}
	if len(refills.hints) > 0 {
		refills.lines = append(refills.lines, "Do not rely on that work unless this conversation shows it, or you have checked it.")
	}
	edits.add(refills)
	if t.agent() != "" {
		return edits.result()
	}
	for _, refused := range t.Replica.TakeRefused() {
		refusals.hint(record.HintNotApplied, refused.ID,
			"An earlier change to "+refused.ID+` "`+refused.Title+`" did not apply. `+refused.Message)
	}
	if n := len(refusals.hints); n > maxNamed {
		refusals.lines = []string{strconv.Itoa(n) + " earlier changes did not apply." + seeList}
	}
	edits.add(refusals)
	return edits.result()
}

// withoutCleared counts the removals of what the agent knew to be done, if they are too many to name. They
// would otherwise hide the edits that call for something. unnamed counts those that edits lacks.
func withoutCleared(edits []history.UserEdit, unnamed int) (rest []history.UserEdit, cleared int) {
	for _, edit := range edits {
		if edit.Hint == record.HintUserRemoved && edit.Cleared() {
			cleared++
		} else {
			rest = append(rest, edit)
		}
	}
	if cleared <= maxNamed && unnamed == 0 {
		return edits, 0
	}
	return rest, cleared + unnamed
}

func (t *Tools) describe(edit history.UserEdit) string {
	n := edit.Now
	switch {
	case edit.Hint == record.HintUserRemoved:
		return "The user removed " + n.Name() + ". Leave it out."
	case edit.Hint == record.HintUserAdded && n.Kind == record.Step && edit.Known != nil:
		return "The user added " + n.Name() + " back." + holdChange(&record.Node{}, n) + newTexts(&record.Node{}, n)
	case edit.Hint == record.HintUserAdded && n.Kind == record.Step:
		return "The user added " + n.Name() + ` to "` + t.Tree.Node(n.Group).Title + `".` + t.newPlace(n) + holdChange(&record.Node{}, n) + newTexts(&record.Node{}, n)
	case edit.Hint == record.HintUserAdded:
		return "The user added " + n.Name() + "." + holdChange(&record.Node{}, n) + newTexts(&record.Node{}, n)
	}
	line := "The user changed " + rules.Described(n) + "."
	if edit.SentBack() {
		line = "The user sent " + n.Name() + " back. Redo it next, after any step that you are on."
	}
	if n.Kind != record.Own && n.Title != edit.Known.Title {
		line += ` It was "` + edit.Known.Title + `".`
	}
	if edit.SetStatus() {
		line += " It is now " + n.StatusWord() + "."
	}
	if edit.Moved() {
		line += t.newPlace(n)
	}
	return line + holdChange(edit.Known, n) + newTexts(edit.Known, n)
}

const refilled = " came from the user's device, not from a call of yours."

func describeRefill(edit history.UserEdit) string {
	n, known := edit.Now, edit.Known
	if known == nil {
		known = &record.Node{}
	}
	return "The work on " + n.Name() + refilled + " It is now " + n.StatusWord() + "." + holdChange(known, n) + newTexts(known, n)
}

func holdChange(known, n *record.Node) string {
	switch {
	case n.Held && !known.Held:
		return " It is held: ask the user before you start it."
	case known.Held && !n.Held && n.Open():
		return " It is approved."
	}
	return ""
}

func (t *Tools) newPlace(n *record.Node) string {
	if n.Kind == record.Own {
		return " It has a new place among the user's items."
	}
	siblings := t.Tree.List(n.Group).Live()
	if n.Kind == record.Group {
		siblings = t.Tree.VisibleGroups()
	}
	if i := rules.PlaceOf(siblings, n); i > 0 {
		return ` It now follows "` + siblings[i-1].Title + `".`
	}
	return " It now comes first."
}

// newTexts shows what the user has written in an item since it was as known.
func newTexts(known, n *record.Node) (sentences string) {
	for _, f := range history.UserFieldsChanged(known, n) {
		if written := f.Text(&n.Content); f.Label != "" && written != "" {
			sentences += " " + f.Label + ": " + text.Line(written)
		}
	}
	return sentences
}
