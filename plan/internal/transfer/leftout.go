package transfer

import (
	"slices"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// leftOut names the parts of a file that did not come into the plan.
type leftOut struct {
	names []string
	more  bool
}

const maxNames = 20

func (l *leftOut) add(name string) {
	switch {
	case name == "" || slices.Contains(l.names, name):
	case len(l.names) == maxNames:
		l.more = true
	default:
		l.names = append(l.names, name)
	}
}

// addUnread names the members that have not been read. It must be a shape's last call.
func (l *leftOut) addUnread(c *json.Codec, whose string) {
	c.Unasked("", func(name string, value json.Value) { l.addMember(whose, name, value) })
}

func (l *leftOut) addMember(whose, name string, value json.Value) {
	if value.Kind() != json.Null && value != "[]" && value != `""` {
		l.addQuoted(whose, name)
	}
}

func (l *leftOut) addQuoted(what, written string) {
	if !l.more {
		l.add(what + text.Excerpt(written))
	}
}

// remark gives the sentence that ends a result, or "".
func (l *leftOut) remark() string {
	if len(l.names) == 0 {
		return ""
	}
	list := strings.Join(l.names, "; ")
	if l.more {
		list += "; and more"
	}
	return " These were left out: " + list + "."
}
