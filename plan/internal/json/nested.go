package json

import "strconv"

// Object carries a nested object. In writing it is left out unless present; in reading, shape is called
// only if it is there.
func (c *Codec) Object(name string, present bool, shape func() Shape) {
	if !c.reading {
		if present {
			c.begin(name)
			c.object(shape())
		}
	} else if v := c.find(name, Object, "an object"); v != "" {
		c.adopt(name, Decode(v, shape()))
	}
}

// List carries an array of objects. In writing there are n; in reading, element is called with 0, 1, 2…
// for as many as there are, or until it gives nil.
func (c *Codec) List(name string, n int, element func(i int) Shape) {
	if !c.reading {
		c.array(name, n, func(i int) { c.object(element(i)) })
		return
	}
	inner := Codec{reading: true}
	at := c.find(name, Array, "a list").Walk()
	for i := 0; c.fault == nil && at.Next(); i++ {
		shape := element(i)
		if shape == nil {
			return
		}
		if fault := inner.read(at.Value, shape); fault != nil {
			c.adopt(name+"["+strconv.Itoa(i)+"]", fault)
		}
	}
}

// Texts carries an array of strings.
func (c *Codec) Texts(name string, field *[]string) {
	if !c.reading {
		c.array(name, len(*field), func(i int) { c.quote((*field)[i]) })
		return
	}
	for at := c.find(name, Array, "a list").Walk(); c.fault == nil && at.Next(); {
		c.Require(at.Value.Kind() == String, name, "a list of texts")
		*field = append(*field, at.Value.Text())
	}
}

// Verbatim writes a value that is JSON already, unless it is empty.
func (c *Codec) Verbatim(name, value string) {
	if value != "" {
		c.begin(name)
		c.out = append(c.out, value...)
	}
}

// EncodeList writes an array of n objects, or nothing if n is 0.
func EncodeList(n int, element func(i int) Shape) string {
	if n == 0 {
		return ""
	}
	out := []byte{'['}
	for i := range n {
		out = append(Append(out, element(i)), ',')
	}
	out[len(out)-1] = ']'
	return string(out)
}

// Values writes an array of n values that are JSON already.
func (c *Codec) Values(name string, n int, value func(i int) string) {
	c.array(name, n, func(i int) { c.out = append(c.out, value(i)...) })
}

func (c *Codec) array(name string, n int, write func(i int)) {
	if n == 0 && !c.Always {
		return
	}
	c.begin(name)
	c.out = append(c.out, '[')
	for i := range n {
		c.comma()
		write(i)
	}
	c.out = append(c.out, ']')
}

// adopt takes over the fault of a nested value.
func (c *Codec) adopt(name string, fault *Fault) {
	if fault == nil {
		return
	}
	if fault.Path != "" {
		name += "." + fault.Path
	}
	c.Require(false, name, fault.Want)
}

// At gives the list's element i, first adding it if the list ends just before. It serves List.
func At[T any](list *[]*T, i int) *T {
	if i == len(*list) {
		*list = append(*list, new(T))
	}
	return (*list)[i]
}

// AtMost ends the reading of a list one element past a limit, which the caller must then check. It serves List.
func AtMost(limit int, element func(i int) Shape) func(i int) Shape {
	return func(i int) Shape {
		if i > limit {
			return nil
		}
		return element(i)
	}
}

// Made gives what field points to, first making it if need be. It serves Object.
func Made[T any](field **T) *T {
	if *field == nil {
		*field = new(T)
	}
	return *field
}
