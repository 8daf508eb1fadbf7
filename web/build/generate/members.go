package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// member is one of a record's, with its type as plan/internal/describe names it.
type member struct{ Name, Type, Doc string }

// A flag is absent rather than false. Any type that is not here is one of text.
var typeScriptTypes = map[string]string{
	"int":    "number",
	"bool":   "true",
	"texts":  "readonly string[]",
	"other":  "unknown",
	"Status": "ItemStatus",
	"Actor":  `"agent" | "user"`,
	"Links":  "readonly ItemLink[]",
	"Work":   "readonly ToolUse[]",
	"Kind":   `"step" | "own" | "dropped"`,
}

// Declare gives the lines of an interface for a record's members, less those named in omitted. All are
// optional but those named in required, as a member that comes later is absent from older records.
func (f *facts) Declare(record, required, omitted string) string {
	var lines []string
	for _, m := range f.Members[record] {
		if slices.Contains(strings.Fields(omitted), m.Name) {
			continue
		}
		if m.Doc != "" {
			lines = append(lines, "  /** "+m.Doc+" */")
		}
		optional := "?"
		if slices.Contains(strings.Fields(required), m.Name) {
			optional = ""
		}
		lines = append(lines, fmt.Sprintf("  readonly %s%s: %s;", m.Name, optional, cmp.Or(typeScriptTypes[m.Type], "string")))
	}
	return strings.Join(lines, "\n")
}
