package json

import "testing"

func TestRestCarriesWhatTheShapeDidNotAskFor(t *testing.T) {
	for read, want := range map[string]string{
		`{"n":1}`: `{"n":1}`,
		`{"new":{"a":[1,null]},"n":1,"more":"é\n"}`: `{"n":1,"new":{"a":[1,null]},"more":"é\n"}`,
		`{"new":false}`:         `{"new":false}`,
		`{"a\"b\u0063":0}`:      `{"a\"bc":0}`,
		`{"key":"k","new":1}`:   `{"new":1}`,
		`{"n":null,"new":null}`: `{"new":null}`,
		`{"n":1,"n":2}`:         `{"n":1}`,
	} {
		var n int
		var rest string
		shape := Func(func(c *Codec) {
			c.Int("n", &n)
			c.Rest(&rest, "key")
		})
		if fault := Read(read, 3, shape); fault != nil {
			t.Fatalf("%s: %v", read, fault)
		}
		if got := Encode(shape); got != want {
			t.Errorf("%s was written as %s, want %s", read, got, want)
		}
	}
}
