package json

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
	for i := range c.members {
		if m := &c.members[i]; !m.asked && m.name != except && !c.askedFor(m.name) {
			rest.out = append(rest.out, ',')
			rest.quote(m.name)
			rest.out = append(append(rest.out, ':'), m.value...)
		}
	}
	if rest.out != nil {
		*field = string(rest.out[1:])
	}
}

// askedFor keeps the second copy of a doubled member from being carried as an unknown one.
func (c *Codec) askedFor(name string) bool {
	for _, m := range c.members {
		if m.asked && m.name == name {
			return true
		}
	}
	return false
}
