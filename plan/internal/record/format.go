package record

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// The newest version of each format. A reader accepts every older one too.
const (
	RecordFormat = 2
	FrameFormat  = 2
	ExportFormat = 2
)

// SteeringFormat is the first that holds steering, reviews, named agents and links. A plan that has used
// none of them stays in format 1, as do its frames and exports, so release 1 can still read them.
const SteeringFormat = 2

// Upgrade gives a record of one format as the next format has it.
type Upgrade func(key string, record json.Value) json.Value

// upgrades holds the way up from each older format of the records, the one from format 1 first. It is nil
// for a format that only adds members: the older records are then read as they are, and the plan keeps
// its number until it needs the new one. After any other, the plan's next write stores all of it anew.
var upgrades = [RecordFormat - 1]Upgrade{}

// FormatOf gives the number that a head, a frame or an export states, or 0.
func FormatOf(v json.Value) (format int) {
	_ = json.Decode(v, json.Func(func(c *json.Codec) { c.Int("format", &format) }))
	return format
}

// CheckFormat refuses what a newer release wrote. It comes before anything else of it is read.
func CheckFormat(found, newest int, what string) *Refusal {
	if found <= newest {
		return nil
	}
	return Refuse(CodeOutdated, what+" has format "+strconv.Itoa(found)+", and this release of chatplan reads only formats 1 to "+
		strconv.Itoa(newest)+". Update chatplan. Nothing was changed.")
}

// FormatField carries the number of a format whose newest version is given.
func FormatField(c *json.Codec, format *int, newest int) {
	c.Int("format", format)
	c.Require(1 <= *format && *format <= newest, "format", "one that this release reads")
}
