package json

// Rewrite gives v with every member of an object, at any depth, passed through change. A member for which
// change gives the empty Value is left out.
func Rewrite(v Value, change func(name string, value Value) (string, Value)) Value {
	if v.Kind() < Array {
		return v
	}
	c := Codec{out: []byte{v[0]}}
	for at := v.Walk(); at.Next(); {
		name, value := at.Name, Rewrite(at.Value, change)
		if v.Kind() == Object {
			name, value = change(name, value)
		}
		if value == "" {
			continue
		}
		c.comma()
		if v.Kind() == Object {
			c.quote(name)
			c.out = append(c.out, ':')
		}
		c.out = append(c.out, value...)
	}
	return Value(append(c.out, v[len(v)-1]))
}

// Quote gives a string.
func Quote(text string) Value {
	var c Codec
	c.quote(text)
	return Value(c.out)
}

// ListOf gives an array of strings.
func ListOf(texts []string) Value {
	c := Codec{out: []byte{'['}}
	for _, text := range texts {
		c.comma()
		c.quote(text)
	}
	return Value(append(c.out, ']'))
}
