package json

import "slices"

// Rest carries, as text, the members that the shape has not asked for, so that writing it again does not
// erase what a later release put there. It must be the shape's last call. The member except is left out.
func (c *Codec) Rest(field *string, except string) {
	if !c.reading {
		if *field != "" {
			c.comma()
			c.out = append(c.out, *field...)
		}
		return
	}
	var rest Codec
	c.Unasked(except, func(name string, value Value) {
		rest.out = append(rest.out, ',')
		rest.quote(name)
		rest.out = append(append(rest.out, ':'), value...)
	})
	if rest.out != nil {
		*field = string(rest.out[1:])
	}
}

// Unasked visits the members that the shape has not asked for, but for one name. The second copy of a doubled
// member is not among them.
func (c *Codec) Unasked(except string, visit func(name string, value Value)) {
	var asked []string
	for i := range c.members {
		m := &c.members[i]
		if m.asked || m.name == except {
			continue
		}
		if asked == nil {
			asked = c.askedNames()
		}
		if !slices.Contains(asked, m.name) {
			visit(m.name, m.value)
		}
	}
}

func (c *Codec) askedNames() []string {
	names := []string{}
	for _, m := range c.members {
		if m.asked {
			names = append(names, m.name)
		}
	}
	return names
}
