package record

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/text"
)

// Package plan publishes these, and says what each counts.
const (
	MaxTitle   = 500
	MaxNote    = 4000
	MaxName    = 64
	MaxLinks   = 20
	MaxTools   = 20
	MaxDropped = 100
	MaxURL     = 2000
	MaxCall    = 1 << 20
	MaxDepth   = 32
	MaxItems   = 10_000
	MaxText    = 4 << 20
	MaxImport  = 16 << 20
	MaxFrame   = 6 << 20
	MaxHello   = 4 << 10
	MaxStored  = 16 << 20
)

// These bound the values in a client's frame and in a file, an object counting as four. Reading builds something
// for each, so a size in bytes does not bound it.
const (
	MaxFrameValues = 600_000
	MaxFileValues  = 2_000_000
)

// OverLimit is the refusal of something too large.
func OverLimit(field, what string, limit int, unit string) *Refusal {
	return RefuseField(CodeLimit, field, what+" is over the limit of "+strconv.Itoa(limit)+" "+unit+". Nothing was changed.")
}

// TooDeep is the refusal of JSON that is nested too deeply.
func TooDeep() *Refusal { return OverLimit("", "The JSON's depth", MaxDepth, "levels") }

// TooMuchText is the refusal of a plan that would pass MaxText.
func TooMuchText() *Refusal { return OverLimit("", "The plan", MaxText, "bytes (4 MiB) of text") }

// TooManyValues is the refusal of JSON that would build too much.
func TooManyValues(what string, limit int) *Refusal {
	return OverLimit("", what, limit, "JSON values, an object counting as four")
}

// CheckTitle takes text that has been through text.Line.
func CheckTitle(field, title string) *Refusal {
	if text.Longer(title, MaxTitle) {
		return OverLimit(field, "The title", MaxTitle, "characters")
	}
	if title == "" || title != text.Line(title) {
		return RefuseField(CodeInvalid, field, "A title must be one line of text, and cannot be empty.")
	}
	return nil
}

// CheckName takes an agent's name that has been through text.Line.
func CheckName(name string) *Refusal {
	if text.Longer(name, MaxName) {
		return OverLimit("agent", "The agent's name", MaxName, "characters")
	}
	if name == "" || name != text.Line(name) {
		return RefuseField(CodeInvalid, "agent", "An agent's name must be one line of text, and cannot be empty.")
	}
	return nil
}

// CheckNote takes text that has been through text.Note.
func CheckNote(note string) *Refusal {
	if note == "" {
		return nil
	}
	if text.Longer(note, MaxNote) {
		return OverLimit("note", "The note", MaxNote, "characters")
	}
	if note != text.Note(note) {
		return RefuseField(CodeInvalid, "note", "A note must be trimmed text.")
	}
	return nil
}
