package transfer

import (
	"slices"
	"strings"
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
