// Package json reads and writes JSON without reflection. It exists because encoding/json would add
// 340 KB to plan.wasm, and jsontext 80 KB.
package json

import (
	"strconv"
	"strings"
)

// Fault says what some JSON should have been.
type Fault struct {
	// Path is where it is, as in "groups[2].title", or "" for the whole.
	Path, Want string
}

func (f *Fault) String() string {
	if f.Path == "" {
		return "it must be " + f.Want
	}
	return f.Path + " must be " + f.Want
}

// TooDeep is what Parse gives for JSON that is nested too deeply.
var TooDeep = &Fault{Want: "nested less deeply"}

// Parse checks that text is one JSON value of at most maxDepth levels. It stops at the first fault and
// copies nothing.
func Parse(text string, maxDepth int) (Value, *Fault) {
	s := scanner{text: text, room: 4 * len(text)}
	return s.parse(maxDepth)
}

// TooMany is what ParseAtMost gives for JSON that has too many values.
var TooMany = &Fault{Want: "of fewer values"}

// ParseAtMost is Parse for text that must not build more than so many values. An object counts as four.
func ParseAtMost(text string, maxDepth, values int) (Value, *Fault) {
	s := scanner{text: text, room: values}
	return s.parse(maxDepth)
}

func (s *scanner) parse(maxDepth int) (Value, *Fault) {
	text := s.text
	s.space()
	start := s.at
	if s.value(maxDepth) {
		end := s.at
		if s.space(); s.at == len(text) {
			return Value(text[start:end]), nil
		}
	}
	switch {
	case s.tooDeep:
		return "", TooDeep
	case s.room < 0:
		return "", TooMany
	case s.at >= len(text):
		return "", &Fault{Want: "whole JSON, but is cut off"}
	}
	line := strings.Count(text[:s.at], "\n") + 1
	return "", &Fault{Want: "valid JSON, but has a mistake at line " + strconv.Itoa(line)}
}

type scanner struct {
	text    string
	at      int
	tooDeep bool
	// room is how many more values there may be.
	room int
}

func (s *scanner) space() {
	text, i := s.text, s.at
	for i < len(text) && (text[i] == ' ' || text[i] == '\n' || text[i] == '\t' || text[i] == '\r') {
		i++
	}
	s.at = i
}

// take moves past c if it comes next.
func (s *scanner) take(c byte) bool {
	if s.at < len(s.text) && s.text[s.at] == c {
		s.at++
		return true
	}
	return false
}

func (s *scanner) value(depth int) bool {
	if s.room--; s.at == len(s.text) || s.room < 0 {
		return false
	}
	switch s.text[s.at] {
	case '{':
		s.room -= 3
		return s.container('}', depth)
	case '[':
		return s.container(']', depth)
	case '"':
		return s.quoted()
	case 't':
		return s.word("true")
	case 'f':
		return s.word("false")
	case 'n':
		return s.word("null")
	}
	return s.number()
}

func (s *scanner) container(closer byte, depth int) bool {
	if depth == 0 {
		s.tooDeep = true
		return false
	}
	s.at++
	if s.space(); s.take(closer) {
		return true
	}
	for {
		if closer == '}' && !s.name() || !s.value(depth-1) {
			return false
		}
		if s.space(); !s.take(',') {
			return s.take(closer)
		}
		s.space()
	}
}

func (s *scanner) name() bool {
	if !s.quoted() {
		return false
	}
	s.space()
	found := s.take(':')
	s.space()
	return found
}

func (s *scanner) quoted() bool {
	if !s.take('"') {
		return false
	}
	text, i := s.text, s.at
	for skipAt := i + closely; i < len(text) && text[i] >= ' ' && text[i] != '"'; i++ {
		if text[i] == '\\' {
			if !isEscape(text[i:]) {
				break
			}
			i++
		} else if i >= skipAt {
			i = skipPlain(text, i+1) - 1
			skipAt = i + closely
		}
	}
	s.at = i
	return s.take('"')
}

func isEscape(text string) bool {
	if len(text) > 1 && unescaped[text[1]] != 0 {
		return true
	}
	_, ok := unit(text)
	return ok
}

func (s *scanner) word(word string) bool {
	for i := range len(word) {
		if !s.take(word[i]) {
			return false
		}
	}
	return true
}

func (s *scanner) number() bool {
	s.take('-')
	if !s.take('0') && !s.digits() || s.take('.') && !s.digits() {
		return false
	}
	if !s.take('e') && !s.take('E') {
		return true
	}
	if !s.take('+') {
		s.take('-')
	}
	return s.digits()
}

func (s *scanner) digits() bool {
	start := s.at
	for s.at < len(s.text) && '0' <= s.text[s.at] && s.text[s.at] <= '9' {
		s.at++
	}
	return s.at > start
}
