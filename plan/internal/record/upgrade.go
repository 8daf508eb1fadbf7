package record

import (
	"slices"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// Formats 1 and 2 differ from the present one in this: they pack each list of names or titles into one text.

// UpgradeNodes gives a record or an export of an older format as the present one has it. A node can stand at
// any depth, as in an unsent change.
func UpgradeNodes(old json.Value) json.Value {
	if !strings.Contains(string(old), `"former"`) && !strings.Contains(string(old), `"repeats"`) {
		return old
	}
	return json.Rewrite(old, func(name string, value json.Value) (string, json.Value) {
		switch {
		case value.Kind() != json.String:
		case name == "former":
			value = json.ListOf(unpack(value, "\n"))
		case name == "repeats": // An import could store any short text there.
			ids := slices.DeleteFunc(unpack(value, " "), func(word string) bool { return !ValidID(word) })
			value = json.ListOf(ids.Newest(MaxRepeats))
		}
		return name, value
	})
}

// upgradeHead leaves the number of the format as it is, since the records are still stored in that one.
func upgradeHead(old json.Value) json.Value {
	return json.Rewrite(old, func(name string, value json.Value) (string, json.Value) {
		switch name {
		case "born", "deletedAt":
			value = ""
		case "buried":
			name, value = "deleted", json.ListOf(unpack(value, " "))
		case "roles", "former", "founder", "approved", "concerns", "repeatable":
			value = json.ListOf(unpack(value, " "))
		case "epoch": // A restored server could put "_" before its epoch, to make a device refill it.
			value = json.Value(strings.Replace(string(value), `"_`, `"`, 1))
		}
		return name, value
	})
}

// upgradeTurn sorts out the words "key=id,id", which an older head lists among the repeatable groups.
func upgradeTurn(turn *Turn) {
	words := turn.Repeatable
	turn.Repeatable = nil
	for _, word := range words {
		if key, ids, isUnmade := strings.Cut(word, "="); isUnmade {
			turn.NoteUnmade(key, strings.Split(ids, ","))
		} else {
			turn.Repeatable = turn.Repeatable.With(word)
		}
	}
}

func unpack(packed json.Value, separator string) Names {
	return slices.DeleteFunc(strings.Split(packed.Text(), separator), func(part string) bool { return part == "" })
}
