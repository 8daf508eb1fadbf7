package agent

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// match gives the stated steps that are the group's, each with the existing one that it restates, or nil.
// A stated id decides first (W8). It is blanked where it names nothing that this step could be.
// exact holds the steps that were restated by id or by a matching title.
func (w *writing) match(target *target, existing []*record.Node) (stated []*record.Op, matches []*record.Node, exact map[string]bool) {
	for _, step := range w.withoutDoneBefore(target, existing) {
		n := w.Tree.Node(step.ID)
		switch {
		case n == nil || n.Kind == record.Group || w.byID[n.ID]:
			n = nil
		case !n.Live():
			w.skipped = append(w.skipped, n)
			continue
		case n.Group == target.group.ID:
			w.byID[n.ID] = true
		case n.Kind == record.Own || !n.Open() && step.Status == record.Done:
			w.byID[n.ID] = true
			w.wishFor(n, step) // It stays where it is.
			continue
		default:
			n = nil
		}
		if n == nil {
			step.ID = ""
		}
		stated, matches = append(stated, step), append(matches, n)
	}
	matchTitles(existing, stated, matches)
	exact = restatedBy(matches)
	matchAlike(existing, stated, matches, false)
	matchAlike(existing, stated, matches, true)
	return stated, matches, exact
}

func restatedBy(matches []*record.Node) map[string]bool {
	restated := map[string]bool{}
	for _, n := range matches {
		if n != nil {
			restated[n.ID] = true
		}
	}
	return restated
}

// matchTitles pairs the stated steps that have no match yet with existing ones, one to one and in order.
// If three steps are named Test and the write lists two, they match the last two (W3).
func matchTitles(existing []*record.Node, stated []*record.Op, matches []*record.Node) {
	if len(existing) == 0 {
		return
	}
	restated := restatedBy(matches)
	occurrences, left, titles := map[string][]*record.Node{}, map[string]int{}, make([]string, len(stated))
	for _, n := range existing {
		if !restated[n.ID] {
			title := text.Fold(n.Title)
			occurrences[title] = append(occurrences[title], n)
		}
	}
	for i, step := range stated {
		if matches[i] == nil {
			titles[i] = text.Fold(step.Title)
			left[titles[i]]++
		}
	}
	for i, title := range titles {
		if rest := occurrences[title]; len(rest) > 0 {
			rest = rest[max(0, len(rest)-left[title]):]
			matches[i], occurrences[title] = rest[0], rest[1:]
		}
		left[title]--
	}
}

// matchAlike pairs what is left by likeness, or else by former titles. It starts from the end: a step that
// is left over is made anew, and when the write is repeated, that one's title is matched first.
func matchAlike(existing []*record.Node, stated []*record.Op, matches []*record.Node, former bool) {
	restated := restatedBy(matches)
	if len(restated) == len(stated) || len(restated) == len(existing) {
		return
	}
	occurrences := map[string][]*record.Node{}
	for _, n := range existing {
		if restated[n.ID] || former && !n.Reworded() {
			continue
		}
		for i, likeness := range rules.Likenesses(n) {
			if former == (i > 0) {
				occurrences[likeness] = append(occurrences[likeness], n)
			}
		}
	}
	for i := len(stated) - 1; i >= 0 && len(occurrences) > 0; i-- {
		likeness := text.Likeness(stated[i].Title)
		for rest := occurrences[likeness]; matches[i] == nil && len(rest) > 0; rest = occurrences[likeness] {
			last := rest[len(rest)-1]
			if !restated[last.ID] {
				matches[i], restated[last.ID] = last, true
			}
			occurrences[likeness] = rest[:len(rest)-1]
		}
	}
}

// namesakes keeps steps with one title in their order, and new ones behind them. Titles are matched by
// position, so otherwise the same write would mean other steps when it is repeated.
func (w *writing) namesakes(staying []*record.Node, steps []wish, exact map[string]bool) rules.Precedence {
	precedence, last := rules.Precedence{}, map[string]string{}
	follow := func(key, id string) {
		if last[key] != "" {
			precedence.Add(last[key], id)
		}
		last[key] = id
	}
	placed := map[string]bool{}
	for _, n := range staying {
		placed[n.ID] = true
		if !w.byID[n.ID] {
			follow(text.Fold(n.Title), n.ID)
		}
		if !exact[n.ID] {
			for _, likeness := range rules.Likenesses(n) {
				follow("\n"+likeness, n.ID)
			}
		}
	}
	for _, step := range steps {
		if step.create != nil && len(staying) > 0 && !placed[step.create.ID] {
			follow(text.Fold(step.create.Title), step.create.ID)
		}
	}
	return precedence
}
