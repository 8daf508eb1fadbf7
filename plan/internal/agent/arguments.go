package agent

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// arguments are an object's members that have a known key (I3).
type arguments []argument

type argument struct {
	key   string
	exact bool
	value json.Value
}

// alias lets one key stand for another from here on.
func (args arguments) alias(from, to string) {
	for i := range args {
		if args[i].key == from {
			args[i].key, args[i].exact = to, false
		}
	}
}

// standIn lets the first value of one key that fits stand for another key, if that is absent (I10). It
// reports whether one does. A value that does not fit is ignored, as an unknown key is.
func (args arguments) standIn(from, to string, fits func(json.Value) bool) bool {
	for _, arg := range args {
		if arg.key == to && !isAbsent(arg.value) {
			return false
		}
	}
	for i, arg := range args {
		if arg.key == from && !isAbsent(arg.value) && fits(arg.value) {
			args[i].key, args[i].exact = to, false
			return true
		}
	}
	return false
}

func isText(v json.Value) bool { return v.Kind() == json.String }

func isTrue(v json.Value) bool { return v == "true" || text.Fold(text.Trim(v.Text())) == "true" }

// isAbsent takes the words for nothing that models send in place of null as meaning just that (I9).
func isAbsent(v json.Value) bool {
	if v.Kind() != json.String {
		return v.Kind() == json.Null
	}
	word := text.Trim(v.Text())
	return word == "" || word == "null" || word == "None" || word == "undefined"
}

// optional gives the arguments for reading one that may be left out.
func (args arguments) optional() arguments {
	given := make(arguments, 0, len(args))
	for _, arg := range args {
		if !isAbsent(arg.value) {
			given = append(given, arg)
		}
	}
	return given
}

func (args arguments) has(key string) bool {
	for _, arg := range args {
		if arg.key == key {
			return true
		}
	}
	return false
}

func (args arguments) hasEmpty(key string) bool {
	for _, arg := range args {
		if arg.key == key && arg.value == `""` {
			return true
		}
	}
	return false
}

func (args arguments) hasTrue(key string) bool {
	for _, arg := range args {
		if arg.key == key && isTrue(arg.value) {
			return true
		}
	}
	return false
}

// looseID reads an id for which no call is refused. What is no text is given as it was written, and names nothing.
func looseID(args arguments, key string) string {
	for _, arg := range args {
		switch {
		case arg.key != key || isAbsent(arg.value) || arg.value == "false":
		case isText(arg.value):
			return record.ReadID(arg.value.Text())
		default:
			return string(arg.value)
		}
	}
	return ""
}
