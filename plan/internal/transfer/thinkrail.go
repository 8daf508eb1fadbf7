package transfer

import (
	"strings"
	"unicode/utf8"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// The versions of ThinkRail's chat plan that can be read (X9).
const (
	oldestThinkRail = 2
	newestThinkRail = 6
)

// looseSteps is the group for the steps that ThinkRail's agent kept among the user's items.
const looseSteps = "Other"

// readThinkRailItem reads the members that ThinkRail's items have. The summary, the verification and each artifact
// become lines of the note.
func (im *importing) readThinkRailItem(c *json.Codec, item *record.Item) {
	c.Text("id", &item.ID)
	c.Text("title", &item.Title)
	c.Text("status", (*string)(&item.Status))
	c.Text("origin", (*string)(&item.Origin))
	c.Text("note", &item.Note)
	c.Text("createdAt", &item.CreatedAt)
	c.Text("updatedAt", &item.UpdatedAt)
	var summary, verification string
	c.Text("summary", &summary)
	c.Text("verification", &verification)
	var note strings.Builder
	for _, line := range [...]string{item.Note, summary, verification} {
		if line != "" {
			note.WriteString("\n" + line)
		}
	}
	c.List("artifacts", 0, func(int) json.Shape {
		if note.Len() > utf8.UTFMax*record.MaxNote { // The rest of the note is left out anyway.
			return nil
		}
		return json.Func(func(c *json.Codec) {
			var kind, address string
			c.Text("kind", &kind)
			if c.Text("sha", &address); address == "" {
				c.Text("path", &address)
			}
			note.WriteString("\n" + kind + " " + address)
			im.leftOut.addUnread(c, "an artifact's ")
		})
	})
	item.Note = note.String()
}
