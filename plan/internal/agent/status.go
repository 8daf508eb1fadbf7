package agent

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

const blockedExample = `{"id":"<id>","status":"blocked","note":"<why>"}`

// statusWord gives a status, record.BlockedWord or "" (I2).
func (in *input) statusWord(args arguments) string {
	args.standIn(keyState, keyStatus, func(v json.Value) bool {
		word := knownStatus(v.Text())
		return word != "" && word != cancelledWord && (word != record.BlockedWord || args.optional().has(keyNote))
	})
	word := in.pick(args.optional(), keyStatus, func(v json.Value) string {
		written := v.Text()
		word := knownStatus(written)
		if word == "" || word == cancelledWord {
			in.badStatus(v, word)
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

// badStatus points to what the model may have meant, and that is never done (I11).
func (in *input) badStatus(v json.Value, word string) {
	written := string(v)
	if isText(v) {
		written = v.Text()
	}
	message := text.Excerpt(written) + " is no status. "
	switch {
	case word != cancelledWord:
		in.invalidStatus(keyStatus, message+"Use pending, in_progress, done, or, for a step that failed, blocked with a note that says why.")
	case in.step != "":
		in.invalid(keyStatus, message+"To drop a step, leave it out, or call todo_remove.")
	default:
		in.fail(record.RefuseField(record.CodeInvalid, keyStatus, message+`To drop a step, call todo_remove. Example: {"id":"<id>"}`))
	}
}

func (in *input) invalidStatus(field, message string) {
	if in.updating {
		in.example = blockedExample
	}
	in.invalid(field, message)
}

// progress reads the status and the note of an operation.
func (in *input) progress(args arguments, o *record.Op) {
	o.Note = in.note(args)
	word := in.statusWord(args)
	o.Status = record.Status(word)
	if word != record.BlockedWord {
		return
	}
	o.Status, o.Blocked = record.Pending, true
	if o.Note == nil { // A5
		in.invalidStatus(keyNote, `The status "blocked" needs a note in the same call that says why.`)
	}
}
