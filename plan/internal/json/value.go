package json

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Value is JSON text that Parse has checked, or a part of it. The empty Value is an absent one.
type Value string

// Kind is the type of a Value.
type Kind byte

// An absent value is Null too.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// Kind tells the value's type.
func (v Value) Kind() Kind {
	if v == "" {
		return Null
	}
	switch v[0] {
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	case '"':
		return String
	case '[':
		return Array
	case '{':
		return Object
	}
	return Number
}

// Cursor walks the elements of an array or the members of an object.
type Cursor struct {
	// Name is the member's name. It is empty in an array.
	Name  string
	Value Value

	rest   string
	object bool
}

// Walk gives a cursor that stands before the first element or member. Other kinds have none.
func (v Value) Walk() Cursor {
	if v.Kind() < Array {
		return Cursor{}
	}
	return Cursor{rest: string(v[1 : len(v)-1]), object: v[0] == '{'}
}

// Next moves on, and reports whether there was anything to move to.
func (c *Cursor) Next() bool {
	if c.Value = c.cut(); c.object && c.Value != "" {
		c.Name, c.Value = c.Value.unquote(), c.cut()
	}
	return c.Value != ""
}

// cut makes no call for a byte, since every level of a document goes over all that is in it.
func (c *Cursor) cut() Value {
	text, start := c.rest, 0
	for start < len(text) && (text[start] <= ' ' || text[start] == ',' || text[start] == ':') {
		start++
	}
	end := start
	for depth := 0; end < len(text); end++ {
		b := text[end]
		if depth == 0 && (b <= ' ' || b == ',' || b == ':') {
			break
		}
		switch b {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			skipAt := end + closely
			for end++; text[end] != '"'; end++ {
				if text[end] == '\\' {
					end++
				} else if end >= skipAt {
					end = skipPlain(text, end+1) - 1
					skipAt = end + closely
				}
			}
		}
	}
	c.rest = text[end:]
	return Value(text[start:end])
}

// Text gives a string's content, and "" for other kinds. It shares no memory with the value, so keeping
// it does not keep a whole request alive.
func (v Value) Text() string {
	if v.Kind() != String {
		return ""
	}
	text := v.unquote()
	if len(text) == len(v)-2 {
		return strings.Clone(text)
	}
	return text
}

// unescaped gives the byte that a backslash and this letter stand for, and escapes the other way round.
var (
	unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}
	escapes   = [256]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}
)

func (v Value) unquote() string {
	text := string(v[1 : len(v)-1])
	i := strings.IndexByte(text, '\\')
	if i < 0 {
		return text
	}
	out := append(make([]byte, 0, len(text)), text[:i]...)
	for ; i < len(text); i++ {
		switch {
		case text[i] != '\\':
			out = append(out, text[i])
		case text[i+1] != 'u':
			i++
			out = append(out, unescaped[text[i]])
		default:
			r, size := Escape(text[i:])
			if size == 0 {
				r, size = utf8.RuneError, 6
			}
			out, i = utf8.AppendRune(out, r), i+size-1
		}
	}
	return string(out)
}

// Escape reads the \uXXXX, or the surrogate pair, that text starts with. The size is 0 if there is none,
// or only half a pair.
func Escape(text string) (r rune, size int) {
	high, ok := unit(text)
	if !ok {
		return 0, 0
	}
	if !utf16.IsSurrogate(high) {
		return high, 6
	}
	low, _ := unit(text[6:])
	if r = utf16.DecodeRune(high, low); r == utf8.RuneError {
		return 0, 0
	}
	return r, 12
}

func unit(text string) (r rune, ok bool) {
	if len(text) < 6 || text[:2] != `\u` {
		return 0, false
	}
	for i := 2; i < 6; i++ {
		switch digit := rune(text[i]); {
		case '0' <= digit && digit <= '9':
			r = r<<4 | (digit - '0')
		case 'a' <= digit|' ' && digit|' ' <= 'f':
			r = r<<4 | (digit | ' ' - 'a' + 10)
		default:
			return 0, false
		}
	}
	return r, true
}
