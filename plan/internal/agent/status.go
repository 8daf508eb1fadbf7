package agent

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/markdown"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// statusWord gives a status, record.BlockedWord, record.SkippedWord or "" (I2).
func (in *input) statusWord(args arguments) string {
	args.standIn(keyState, keyStatus, func(v json.Value) bool {
		word := text.Status(v.Text())
		return word != "" && (!needsNote(word) || args.optional().has(keyNote))
	})
	word := in.pick(args.optional(), keyStatus, func(v json.Value) string {
		written := v.Text()
		word := text.Status(written)
		if word == "" {
			in.badStatus(v)
		}
		in.repaired = in.repaired || word != written
		return word
	})
	if word == "" && args.hasTrue(keyDone) {
		in.repaired = true
		return string(record.Done)
	}
	return word
}

func needsNote(word string) bool { return word == record.BlockedWord || word == record.SkippedWord }

// badStatus points to what the model may have meant, and that is never done (I11).
func (in *input) badStatus(v json.Value) {
	written := string(v)
	if isText(v) {
		written = v.Text()
	}
	in.invalidStatus(keyStatus, record.BlockedWord, text.Excerpt(written)+" is no status. Use pending, in_progress or done. "+
		"With a note that says why, use blocked for a step that failed, or skipped for one that is not needed.")
}

// invalidStatus shows an update how to give a status that needs a note.
func (in *input) invalidStatus(field, word, message string) {
	if in.updating {
		in.example = `{"id":"<id>","status":"` + word + `","note":"<why>"}`
	}
	in.invalid(field, message)
}

// progress reads the status and the note of an operation. A step from a checklist keeps the status that its box gave
// it. A box before a new title is its status, unless one is given.
func (in *input) progress(args arguments, o *record.Op) {
	if note := in.note(args); note != nil {
		if o.Note != nil {
			*note += "\n" + *o.Note
			in.fail(record.CheckNote(*note))
		}
		o.Note = note
	}
	word := in.statusWord(args)
	if o.Status != "" {
		return
	}
	switch o.Status = record.Status(word); word {
	case record.BlockedWord: // A5
		o.Status, o.Blocked = record.Pending, true
	case record.SkippedWord: // V4
		o.Status, o.Skipped = record.Done, true
	}
	if needsNote(word) && o.Note == nil {
		in.lacksNote(word)
	}
	if _, box, title := markdown.Split(o.Title); box != markdown.NoBox && title != "" && !in.updating {
		o.Title, in.repaired = title, true
		if word == "" {
			o.Status = in.statusOfBox(box)
		}
	}
}

// statusOfBox gives "" for no box.
func (in *input) statusOfBox(box markdown.Box) record.Status {
	switch box {
	case markdown.Empty:
		return record.Pending
	case markdown.Started:
		return record.InProgress
	case markdown.Dashed:
		in.dashed = true
		return record.InProgress
	case markdown.Ticked:
		return record.Done
	}
	return ""
}

func (in *input) lacksNote(word string) {
	message := `The status "` + word + `" needs a note in the same call that says why.`
	if word == record.SkippedWord {
		message += " Prefer that to todo_remove, which leaves the user no reason."
	}
	in.invalidStatus(keyNote, word, message)
}
