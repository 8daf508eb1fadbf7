package record

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// The version of each format, which is the only one ever written. Records and exports of an older one are read
// by way of upgrade.go. A frame of any other version is refused.
const (
	RecordFormat = 3
	ExportFormat = 3
	FrameFormat  = 3
)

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
