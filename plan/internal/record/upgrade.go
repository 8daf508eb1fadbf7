package record

import (
	"slices"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// Formats 1 and 2 differ from the present one in this: they pack each list of names or titles into one text,
// and a few members have other names or are no longer needed.

// UpgradeNodes gives a record or an export of an older format as the present one has it. A node can stand at
// any depth, as in an unsent change.
func UpgradeNodes(old json.Value) json.Value {
	has := func(member string) bool { return strings.Contains(string(old), member) }
	if !has(`"former"`) && !has(`"repeats"`) && !has(`"alone"`) {
		return old
	}
	return json.Rewrite(old, func(name string, value json.Value) (string, json.Value) {
		switch {
		case name == "alone":
			value = ""
		case value.Kind() != json.String:
		case name == "former":
			value = json.ListOf(unpack(value, "\n"))
		case name == "repeats": // An import could store any short text there.
			name, value = "replaces", json.ListOf(unpackIDs(value).Newest(MaxReplaces))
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
		case "roles", "former", "founder", "approved", "concerns":
			value = json.ListOf(unpack(value, " "))
		case "repeatable": // The groups that the user has removed whole in this turn.
			name, value = "removed", json.ListOf(unpackIDs(value))
		case "epoch": // A restored server could put "_" before its epoch, to make a device refill it.
			value = json.Value(strings.Replace(string(value), `"_`, `"`, 1))
		}
		return name, value
	})
}

func unpackIDs(packed json.Value) Names {
	return slices.DeleteFunc(unpack(packed, " "), func(word string) bool { return !ValidID(word) })
}

func unpack(packed json.Value, separator string) Names {
	return slices.DeleteFunc(strings.SplitN(packed.Text(), separator, MaxItems), func(part string) bool { return part == "" })
}
