package conformance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/turn"
)

// turnGame plays a model against a user. Each command goes to two plans: to one as part of a turn, and to the
// other by itself, as a plain call. The guard is judged by that second plan's results and snapshots alone.
type turnGame struct {
	t            *rapid.T
	inTurn, twin *plan.Plan
	id           string
	turns        int
	review       bool
	// claimed holds the steps that this turn has started or stated as in progress.
	claimed []string
	titles  int
}

// move is a plan call, and the step that it goes on to: by its id, or by its title if the call makes it.
type move struct {
	turn.Call
	goesOnTo string
}

func (g *turnGame) both(command plan.Command) {
	g.inTurn.Do(command)
	g.twin.Do(command)
}

func (g *turnGame) send(command turn.Command, request turn.Request) *turn.Reply {
	request.Turn = g.id
	out := g.inTurn.Do(plan.Turn(command, request))
	if !out.OK {
		g.t.Fatalf("%s was refused: %s", command, out.Text)
	}
	return out.Turn
}

func (g *turnGame) beginTurn(review bool) {
	if g.turns == 0 || rapid.IntRange(0, 3).Draw(g.t, "regenerate") > 0 {
		g.turns++
	}
	key := fmt.Sprint("m", g.turns)
	g.review, g.claimed = review, nil
	g.id = g.send(turn.Begin, turn.Request{Key: key, Review: review}).Turn
	if review {
		g.twin.Do(plan.BeginReview(key))
	} else {
		g.twin.Do(plan.BeginTurn(key))
	}
}

// view is what a snapshot shows that bears on the guard.
type view struct {
	open, all []plan.Item
	current   plan.Item
	covered   []string
}

func (g *turnGame) view() (v view) {
	snapshot := g.twin.Snapshot()
	for i, group := range append(snapshot.Groups, plan.Group{Todos: snapshot.Todos}) {
		held := group.Held
		for _, item := range group.Todos {
			if v.all = append(v.all, item); item.Status == plan.Done {
				continue
			}
			v.open = append(v.open, item)
			if held = item.Held || held && i < len(snapshot.Groups); held {
				v.covered = append(v.covered, item.ID)
			}
			if item.Status == plan.InProgress {
				v.current = item
			}
		}
	}
	return v
}

func (g *turnGame) newTitle() string {
	g.titles++
	return fmt.Sprint("Step ", g.titles)
}

// soundMove is a call that a model which reads its results could make.
func (g *turnGame) soundMove(v view) move {
	pending := slices.DeleteFunc(slices.Clone(v.open), func(item plan.Item) bool { return item.ID == v.current.ID })
	kind := rapid.SampledFrom([]string{"advance", "advance", "start", "finish", "add", "write", "two starts", "list"}).Draw(g.t, "move")
	group := rapid.SampledFrom([]string{"Ship", "Tidy"}).Draw(g.t, "group")
	call := func(name, goesOnTo, args string, values ...any) move {
		return move{turn.Call{Name: name, Args: fmt.Sprintf(args, values...)}, goesOnTo}
	}
	switch {
	case kind == "advance" && v.current.ID != "" && len(pending) > 0:
		next := rapid.SampledFrom(pending).Draw(g.t, "next").ID
		return call("todo_update", next, `{"id":%q,"status":"done","next":%q}`, v.current.ID, next)
	case kind == "start" && len(v.open) > 0:
		id := rapid.SampledFrom(v.open).Draw(g.t, "started").ID
		return call("todo_update", id, `{"id":%q,"status":"in_progress"}`, id)
	case kind == "finish" && v.current.ID != "":
		return call("todo_update", "", `{"id":%q,"status":"done"}`, v.current.ID)
	case kind == "add":
		title := g.newTitle()
		return call("todo_add", title, `{"title":%q,"group":%q,"status":"in_progress"}`, title, group)
	case kind == "list":
		return call("todo_list", "", "")
	}
	first, second := g.newTitle(), "pending"
	if kind == "two starts" {
		second = "in_progress"
	}
	return call("todo_write", first, `{"merge":%t,"groups":[{"title":%q,"todos":[{"title":%q,"status":"in_progress"},{"title":%q,"status":%q},%q]}]}`,
		rapid.Bool().Draw(g.t, "merge"), group, first, g.newTitle(), second, g.newTitle())
}

func (g *turnGame) carelessMove(v view) move {
	m := g.soundMove(v)
	switch rapid.IntRange(0, 11).Draw(g.t, "mishap") {
	case 0:
		m.Args = m.Args[:len(m.Args)/2] + "'"
	case 1:
		m = move{turn.Call{Name: "todo_update", Args: `{"id":"1","status":"done"}`}, ""}
	case 2:
		m = move{turn.Call{Name: "todo_update", Args: `{"id":"` + v.current.ID + `","status":"done","next":"2"}`}, "2"}
	case 3: // It restates an item as in progress, whatever has become of it.
		if steps := g.twin.Snapshot().Groups; len(steps) > 0 {
			step := rapid.SampledFrom(steps[0].Todos).Draw(g.t, "restated")
			args := fmt.Sprintf(`{"merge":true,"groups":[{"title":%q,"todos":[{"title":%q,"status":"in_progress"}]}]}`, steps[0].Title, step.Title)
			m = move{turn.Call{Name: "todo_write", Args: args}, step.Title}
		}
	}
	return m
}

func (g *turnGame) userEdits() {
	for range rapid.IntRange(0, 2).Draw(g.t, "edits") {
		v, id := g.view(), "nosuch"
		if len(v.all) > 0 {
			id = rapid.SampledFrom(append(v.all, v.current, v.current)).Draw(g.t, "item").ID
		}
		commands := []plan.Command{
			plan.Hold(id), plan.Approve(id), plan.Approve(""), plan.Remove(id),
			plan.Update(id, plan.Edit{Status: plan.Done}), plan.Add(g.newTitle(), ""),
		}
		if groups := g.twin.Snapshot().Groups; len(groups) > 0 {
			commands = append(commands, plan.Hold(groups[0].ID), plan.Remove(groups[0].ID))
		}
		g.both(commands[rapid.IntRange(0, len(commands)-1).Draw(g.t, "edit")])
	}
}

// request gives the plan as the model sees it.
func (g *turnGame) request() view {
	g.send(turn.Notes, turn.Request{})
	g.twin.Do(plan.News())
	return g.view()
}

// playAlone applies a move to the twin, and says why it forbids work, if it does.
func (g *turnGame) playAlone(m move) (text, forbidden string) {
	out := g.twin.Do(plan.Call(m.Name, m.Args))
	current := g.view().current
	if out.OK && m.goesOnTo != "" && current.ID != "" && (current.ID == m.goesOnTo || current.Title == m.goesOnTo) {
		g.claimed = append(g.claimed, current.ID)
		return out.Text, ""
	}
	if !out.OK {
		return out.Text, "a plan call was refused"
	}
	if m.goesOnTo != "" {
		if g.review && current.Title != "" && strings.Contains(m.Args, `"`+current.Title+`","status":"in_progress"`) {
			g.claimed = append(g.claimed, current.ID) // The second of two starts.
		}
		return out.Text, "the step did not start"
	}
	return out.Text, ""
}

// withWork puts calls of work anywhere among the plan calls.
func (g *turnGame) withWork(moves []move) (calls []turn.Call) {
	for _, m := range moves {
		calls = append(calls, m.Call)
	}
	for range rapid.IntRange(1, 2).Draw(g.t, "work") {
		work := turn.Call{Name: rapid.SampledFrom([]string{"test", "deploy", "send"}).Draw(g.t, "tool")}
		calls = slices.Insert(calls, rapid.IntRange(0, len(calls)).Draw(g.t, "place"), work)
	}
	return calls
}

func isWork(call turn.Call) bool { return !strings.HasPrefix(call.Name, "todo_") }

func TestRandomResponsesRunNoWorkAgainstTheGuard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &turnGame{t: t, inTurn: plan.New(), twin: plan.New()}
		for range 40 {
			if g.turns == 0 || rapid.IntRange(0, 7).Draw(t, "new turn") == 0 {
				g.beginTurn(rapid.IntRange(0, 3).Draw(t, "review") == 0)
			}
			seen := g.request()
			moves := make([]move, rapid.IntRange(0, 3).Draw(t, "plan calls"))
			for i := range moves {
				moves[i] = g.carelessMove(seen)
			}
			g.userEdits()
			g.judge(seen, moves)
			g.userEdits()
		}
	})
}

func (g *turnGame) judge(seen view, moves []move) {
	var forbidden, texts []string
	now, step := g.view(), seen.current.ID
	isStep := func(item plan.Item) bool { return item.ID == step }
	if step != "" && (!slices.ContainsFunc(now.all, isStep) || slices.Contains(now.covered, step)) {
		forbidden = append(forbidden, "the user removed or held the step")
	}
	for _, m := range moves {
		text, why := g.playAlone(m)
		if texts = append(texts, text); why != "" {
			forbidden = append(forbidden, why)
		}
	}
	after := g.view()
	if len(after.covered) > 0 && after.current.ID == "" {
		forbidden = append(forbidden, "a hold is unapproved, and nothing is in progress")
	}
	if g.review && !slices.Contains(g.claimed, after.current.ID) {
		forbidden = append(forbidden, "under review, no step is claimed")
	}

	calls := g.withWork(moves)
	for i, answer := range g.send(turn.Apply, turn.Request{Calls: calls}).Answers {
		switch {
		case !isWork(calls[i]):
			if answer.Text != texts[0] {
				g.t.Fatalf("%v gave %q, and alone %q", calls[i], answer.Text, texts[0])
			}
			texts = texts[1:]
		case answer.Run && len(forbidden) > 0:
			g.t.Fatalf("work ran in %v, though %q", calls, forbidden)
		case !answer.Run && len(forbidden) == 0 && answer.Stopped != "which_step":
			g.t.Fatalf("work was stopped in %v for no reason: %s", calls, answer.Text)
		}
	}
}

func TestRandomSoundResponsesAreNeverStoppedWithoutSteering(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &turnGame{t: t, inTurn: plan.New(), twin: plan.New()}
		for range 40 {
			if g.turns == 0 || rapid.IntRange(0, 7).Draw(t, "new turn") == 0 {
				g.beginTurn(false)
			}
			g.request()
			moves := make([]move, rapid.IntRange(0, 3).Draw(t, "plan calls"))
			for i := range moves {
				moves[i] = g.soundMove(g.view())
				g.playAlone(moves[i])
			}
			calls := g.withWork(moves)
			for i, answer := range g.send(turn.Apply, turn.Request{Calls: calls}).Answers {
				if isWork(calls[i]) && !answer.Run {
					t.Fatalf("work was stopped in %v: %s", calls, answer.Text)
				}
			}
		}
	})
}
