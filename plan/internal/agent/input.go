package agent

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// input reads a tool's arguments as models really send them. It mends what has one meaning and refuses
// the rest. After the first refusal its methods give nothing, so a caller checks once, at the end.
type input struct {
	// example is a valid call, for the refusal.
	example string
	// updating is set for todo_update. In a write, step is the title of the one that is being read, and
	// depth how far it is nested.
	updating bool
	step     string
	depth    int

	// dashed is set if the box [-] has given a step its status.
	repaired, dashed bool
	refusal          *record.Refusal
}

// mending gives the line that tells the model that its arguments were repaired.
func (in *input) mending() string {
	line := "The arguments were mended. Next time follow the tool's schema."
	if in.dashed {
		line += " [-] was read as in_progress. For a step that is not needed, give the status skipped and a note."
	}
	return line
}

func (in *input) fail(refusal *record.Refusal) {
	if in.refusal == nil {
		in.refusal = refusal
	}
}

func (in *input) invalid(field, message string) {
	if in.step != "" {
		message = `In the step "` + in.step + `": ` + message
	}
	in.fail(record.RefuseField(record.CodeInvalid, field, message+" Example: "+in.example))
}

// arguments reads the text of a whole call.
func (in *input) arguments(written string) json.Value {
	args := in.unwrap("", written)
	if args.Kind() == json.Null {
		return "{}"
	}
	return args
}

// unwrap reads JSON text, which may be in a code fence or encoded more than once (I1). Blank text is null.
func (in *input) unwrap(field, written string) json.Value {
	for {
		written = text.Trim(written)
		if fenced, ok := strings.CutPrefix(written, "```"); ok {
			in.repaired = true
			written = strings.TrimLeftFunc(strings.Trim(fenced, "` \t"), isInTag)
		}
		if text.Trim(written) == "" {
			return ""
		}
		v, fault := json.Parse(written, record.MaxDepth)
		switch {
		case fault == json.TooDeep:
			in.fail(record.TooDeep())
		case fault != nil && field == "":
			in.invalid("", "The arguments cannot be read: "+fault.String()+". Send them again as whole JSON, and shorter if they were long.")
		case fault != nil:
			in.invalid(field, field+" cannot be read: "+fault.String()+". Send it again, whole, as a JSON list.")
		}
		if v.Kind() != json.String {
			return v
		}
		in.repaired, written = true, v.Text()
	}
}

func isInTag(r rune) bool { return !text.IsSpace(r) && r != '{' && r != '[' && r != '"' }

func (in *input) object(field string, v json.Value) (args arguments) {
	if v.Kind() != json.Object && field == "" {
		in.invalid(field, "The arguments must be a JSON object.")
	} else if v.Kind() != json.Object {
		in.invalid(field, "Each entry of "+field+" must be an object.")
	}
	for at := v.Walk(); in.refusal == nil && at.Next(); {
		if key := keys.Meaning(at.Name); key != "" {
			args = append(args, argument{key, key == at.Name, at.Value})
		}
	}
	return args
}

// pick gives what a key means, by all its aliases. meaning gives "" for a value that counts as absent (I4).
func (in *input) pick(args arguments, key string, meaning func(json.Value) string) (found string) {
	for _, arg := range args {
		if arg.key != key || arg.value.Kind() == json.Null || in.refusal != nil {
			continue
		}
		if meant := meaning(arg.value); meant != "" {
			if found != "" && found != meant {
				in.invalid(key, "Two keys give different values for "+key+". Send only "+key+".")
			}
			found, in.repaired = meant, in.repaired || !arg.exact
		}
	}
	return found
}

func (in *input) text(key string, v json.Value) string {
	if v.Kind() != json.String {
		in.invalid(key, key+" must be text.")
	}
	return v.Text()
}

func agentLine(written string) string { return text.Line(text.Unescape(written)) }

const oneLineEach = ", and must be one line of text. Send each step by itself, or all in todo_write's todos."

// line reads a title.
func (in *input) line(args arguments, key string) string {
	title := in.pick(args, key, func(v json.Value) string {
		written := in.text(key, v)
		if hasBoxedLines(written) {
			in.invalid(key, key+" is a checklist"+oneLineEach)
		}
		return agentLine(written)
	})
	if title != "" {
		in.checkTitle(key, title)
	}
	return title
}

func (in *input) checkTitle(key, title string) {
	if isListOfTexts(title) {
		in.invalid(key, key+" is a JSON list"+oneLineEach)
	}
	in.fail(record.CheckTitle(key, title))
}

func isListOfTexts(title string) bool {
	if title[0] != '[' {
		return false
	}
	list, _ := json.Parse(title, record.MaxDepth)
	texts := 0
	for at := list.Walk(); at.Next(); texts++ {
		if !isText(at.Value) {
			return false
		}
	}
	return texts > 0
}

// newTitle reads the title of something new, for which a description stands in if it has no other.
func (in *input) newTitle(args arguments) string {
	title := in.line(args, keyTitle)
	if title == "" && args.standIn(keyTask, keyTitle, isText) {
		title = in.line(args, keyTitle)
	}
	if title == "" {
		args.alias(keyDescription, keyTitle)
		title = in.line(args, keyTitle)
	}
	return title
}

// note gives nil if there is none.
func (in *input) note(args arguments) *string {
	args.alias(keyDescription, keyNote)
	args.standIn(keyNotes, keyNote, isText)
	note := in.pick(args.optional(), keyNote, func(v json.Value) string { return text.Note(text.Unescape(in.text(keyNote, v))) })
	in.fail(record.CheckNote(note))
	if note == "" {
		return nil
	}
	return &note
}

// id takes a number too, which no item has, so that the refusal can offer real ids.
func (in *input) id(args arguments, key string) string {
	return in.pick(args, key, func(v json.Value) string {
		if v.Kind() == json.Number {
			return string(v)
		}
		return record.ReadID(in.text(key, v))
	})
}

// list gives a list's entries, and whether the list is there at all.
func (in *input) list(args arguments, key string) (entries []json.Value, present bool) {
	var list json.Value
	in.pick(args, key, func(v json.Value) string {
		if v.Kind() == json.String && text.Trim(v.Text()) == "" {
			return ""
		}
		list = v
		if v.Kind() != json.Array {
			in.repaired = true
			if written := v.Text(); looksEncoded(written, `[{"`) && (key != keyTodos || !isChecklist(written)) {
				list = in.unwrap(key, written)
			}
		}
		if len(args) == 1 {
			return key // There is nothing to compare it with.
		}
		return record.Token(record.HashValue(list))
	})
	if list == "" {
		return nil, false
	}
	if list.Kind() != json.Array {
		return []json.Value{list}, true
	}
	for at := list.Walk(); at.Next(); {
		entries = append(entries, at.Value)
	}
	return entries, true
}

// looksEncoded tells JSON text, whole or broken, from a title. openers are the characters that it may
// start with.
func looksEncoded(written, openers string) bool {
	written = text.Trim(written)
	if written == "" || strings.HasPrefix(written, "```") {
		return written != ""
	}
	rest := text.Trim(written[1:])
	if strings.IndexByte(openers, written[0]) < 0 {
		return false
	}
	switch written[0] {
	case '"':
		return looksEncoded(rest, "[{")
	case '{':
		return rest == "" || rest[0] == '"' || rest[0] == '\'' || rest[0] == '\\' || rest[0] == '}' || strings.Contains(rest, ":")
	}
	return true
}
