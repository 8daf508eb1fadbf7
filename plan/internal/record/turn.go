package record

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// Turn is what a replica remembers of the turn that its agent is in. It lives in the head, because release 1
// passes over a member that it does not know, but not over a record.
type Turn struct {
	// Review is set in a turn whose plan the user is to approve first.
	Review bool
	// Approved holds the groups that the user has approved in such a turn.
	Approved Recent
	// Concerns holds the groups, and the user's items, that each agent has taken up.
	Concerns Recent
	// Repeatable holds the groups that the user has removed whole, which a new group may repeat. It also
	// notes what a stated group repeated if that got no step, and so no record.
	Repeatable Recent
}

func (t *Turn) fields(c *json.Codec) {
	c.Bool("review", &t.Review)
	c.Text("approved", (*string)(&t.Approved))
	c.Text("concerns", (*string)(&t.Concerns))
	c.Text("repeatable", (*string)(&t.Repeatable))
}

// Recent is a set of words, each with a space on both sides. It keeps only the last that were added.
type Recent string

const keptRecent = 100

// Has reports whether the word is in the set.
func (r Recent) Has(word string) bool { return strings.Contains(string(r), " "+word+" ") }

// After gives the rest of the first word that starts with prefix, or "".
func (r Recent) After(prefix string) string {
	_, rest, _ := strings.Cut(string(r), " "+prefix)
	rest, _, _ = strings.Cut(rest, " ")
	return rest
}

// Add puts a word in the set.
func (r *Recent) Add(word string) {
	if r.Has(word) {
		return
	}
	words := strings.TrimPrefix(string(*r), " ")
	if strings.Count(words, " ") >= keptRecent {
		_, words, _ = strings.Cut(words, " ")
	}
	*r = Recent(" " + words + word + " ")
}
