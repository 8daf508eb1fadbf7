package json

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Shape is a type that is written as a JSON object. Its one method serves reading and writing alike, so
// the two cannot drift apart.
type Shape interface {
	Fields(c *Codec)
}

// Func makes a Shape of a function.
type Func func(c *Codec)

// Fields calls f.
func (f Func) Fields(c *Codec) { f(c) }

// Codec carries an object's members to or from a Shape's fields. In reading, a member that is absent or
// null leaves its field alone. In writing, a field with its zero value is left out.
type Codec struct {
	// Always makes the following fields of this object be written even when they are zero.
	Always bool

	reading bool
	members []member
	fault   *Fault
	out     []byte
}

type member struct {
	name  string
	value Value
	// asked is set once the shape has asked for the member.
	asked bool
}

// maxMembers bounds what one object can cost to read.
const maxMembers = 256

// Encode writes a shape.
func Encode(shape Shape) string { return string(Append(make([]byte, 0, 384), shape)) }

// Append writes a shape at the end of out.
func Append(out []byte, shape Shape) []byte {
	c := Codec{out: out}
	c.object(shape)
	return c.out
}

// Decode reads v into a shape.
func Decode(v Value, shape Shape) *Fault {
	c := Codec{reading: true, members: make([]member, 0, 16)}
	return c.read(v, shape)
}

// Read parses text and reads it into a shape.
func Read(text string, maxDepth int, shape Shape) *Fault {
	v, fault := Parse(text, maxDepth)
	if fault != nil {
		return fault
	}
	return Decode(v, shape)
}

// Reading tells which way the codec runs.
func (c *Codec) Reading() bool { return c.reading }

// Require makes reading fail, naming the member and what it must be, unless ok.
func (c *Codec) Require(ok bool, name, want string) {
	if c.reading && !ok && c.fault == nil {
		c.fault = &Fault{Path: name, Want: want}
	}
}

func (c *Codec) read(v Value, shape Shape) *Fault {
	c.members, c.fault = c.members[:0], nil
	c.Require(v.Kind() == Object, "", "an object")
	for at := v.Walk(); c.fault == nil && at.Next(); {
		c.members = append(c.members, member{name: at.Name, value: at.Value})
		c.Require(len(c.members) <= maxMembers, "", "an object of fewer members")
	}
	if c.fault == nil {
		shape.Fields(c)
	}
	return c.fault
}

func (c *Codec) object(shape Shape) {
	outer := c.Always
	c.Always = false
	c.out = append(c.out, '{')
	shape.Fields(c)
	c.out = append(c.out, '}')
	c.Always = outer
}

// find gives the member's value if it is there and of that kind.
func (c *Codec) find(name string, kind Kind, want string) Value {
	for i := range c.members {
		m := &c.members[i]
		if m.name != name {
			continue
		}
		m.asked = true
		if found := m.value.Kind(); found != Null {
			c.Require(found == kind, name, want)
			if c.fault == nil {
				return m.value
			}
		}
	}
	return ""
}

// begin writes a member's name. Its callers leave out what is zero themselves, since most members are,
// and plan.wasm inlines no call.
func (c *Codec) begin(name string) {
	if c.out[len(c.out)-1] != '{' {
		c.out = append(c.out, ',')
	}
	c.out = append(append(append(c.out, '"'), name...), `":`...)
}

func (c *Codec) comma() {
	if last := c.out[len(c.out)-1]; last != '{' && last != '[' {
		c.out = append(c.out, ',')
	}
}

// Text carries a string.
func (c *Codec) Text(name string, field *string) {
	if !c.reading {
		if *field != "" || c.Always {
			c.begin(name)
			c.quote(*field)
		}
	} else if v := c.find(name, String, "text"); v != "" {
		*field = v.Text()
	}
}

// OptionalText carries a string for which empty and absent differ.
func (c *Codec) OptionalText(name string, field **string) {
	if !c.reading {
		if *field != nil {
			c.begin(name)
			c.quote(**field)
		}
	} else if v := c.find(name, String, "text"); v != "" {
		*field = new(v.Text())
	}
}

// Int carries a whole number from 0 to what JavaScript can hold exactly.
func (c *Codec) Int(name string, field *int) {
	if !c.reading {
		if *field != 0 || c.Always {
			c.begin(name)
			c.out = strconv.AppendInt(c.out, int64(*field), 10)
		}
	} else if v := c.find(name, Number, "a whole number"); v != "" {
		n, ok := WholeNumber(strings.TrimSuffix(string(v), ".0"))
		c.Require(ok, name, "a whole number")
		*field = n
	}
}

// WholeNumber reads up to 15 digits. strconv.Atoi would add 10 KB to plan.wasm, for the wording of its errors.
func WholeNumber(digits string) (n int, ok bool) {
	if len(digits) > 15 || strings.Trim(digits, "0123456789") != "" {
		return 0, false
	}
	for i := range len(digits) {
		n = n*10 + int(digits[i]-'0')
	}
	return n, true
}

// Bool carries a flag.
func (c *Codec) Bool(name string, field *bool) {
	if !c.reading {
		if *field || c.Always {
			c.begin(name)
			c.out = strconv.AppendBool(c.out, *field)
		}
	} else if v := c.find(name, Bool, "true or false"); v != "" {
		*field = v == "true"
	}
}

// RawList reads an array as it is, for a caller that walks it.
func (c *Codec) RawList(name string, field *Value) {
	*field = c.find(name, Array, "a list")
}

// quote writes U+FFFD for each byte that is not UTF-8.
func (c *Codec) quote(text string) {
	const hex = "0123456789abcdef"
	if !utf8.ValidString(text) {
		text = string([]rune(text))
	}
	c.reserve(len(text))
	out := c.out
	out = append(out, '"')
	for i := 0; i < len(text); {
		plain := skipPlain(text, i)
		out = append(out, text[i:plain]...)
		for i = plain; i < min(plain+closely, len(text)); i++ {
			switch b := text[i]; {
			case escapes[b] != 0:
				out = append(out, '\\', escapes[b])
			case b < ' ':
				out = append(out, '\\', 'u', '0', '0', hex[b>>4], hex[b&15])
			default:
				out = append(out, b)
			}
		}
	}
	out = append(out, '"')
	c.out = out
}

// reserve doubles a full buffer. append adds only a quarter to a large one, which leaves four times its size as garbage.
func (c *Codec) reserve(bytes int) {
	if len(c.out)+bytes > cap(c.out) {
		c.out = append(make([]byte, 0, 2*len(c.out)+bytes+bytes/4+64), c.out...)
	}
}
