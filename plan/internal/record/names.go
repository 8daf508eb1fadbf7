package record

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// Names is a small set of ids, oldest first. Copies of a head or a node share it, so its methods give a new
// set and never change this one.
type Names []string

// Has reports whether the name is in the set.
func (names Names) Has(name string) bool { return slices.Contains(names, name) }

// HasAny reports whether the two sets share a name.
func (names Names) HasAny(others Names) bool { return slices.ContainsFunc(others, names.Has) }

// With adds those of the names that are new and not empty.
func (names Names) With(more ...string) Names {
	for _, name := range more {
		if name != "" && !names.Has(name) {
			names = append(slices.Clip(names), name)
		}
	}
	return names
}

// Without takes out the names that the other set has.
func (names Names) Without(others Names) (rest Names) {
	for _, name := range names {
		if !others.Has(name) {
			rest = append(rest, name)
		}
	}
	return rest
}

// Newest keeps at most that many names.
func (names Names) Newest(count int) Names { return names[max(0, len(names)-count):] }

// AreIDs reports whether the set has at most that many names, each of them a valid id.
func (names Names) AreIDs(most int) bool {
	return len(names) <= most && !slices.ContainsFunc(names, func(name string) bool { return !ValidID(name) })
}

// NamesField carries a set as a list.
func NamesField(c *json.Codec, name string, field *Names) { c.Texts(name, (*[]string)(field)) }

// Distinct leaves out the repeats, and the empty text.
func Distinct(texts []string) (distinct []string) {
	seen := map[string]bool{"": true}
	for _, text := range texts {
		if !seen[text] {
			seen[text], distinct = true, append(distinct, text)
		}
	}
	return distinct
}
