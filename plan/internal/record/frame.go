package record

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// Every frame of docs/protocol.md starts with its type and the version of the protocol.

// WriteFrame gives the frame of a type that has these members.
func WriteFrame(kind string, members json.Shape) string {
	return json.Encode(json.Func(func(c *json.Codec) {
		c.Text("type", &kind)
		c.Int("format", new(FrameFormat))
		members.Fields(c)
	}))
}

// OpenFrame gives a frame's type, and the frame for [ReadFrame]. It refuses one of another version.
func OpenFrame(written string) (kind string, frame json.Value, refusal *Refusal) {
	frame, fault := json.Parse(written, MaxDepth)
	if fault != nil {
		return "", "", BadFrame(fault.String())
	}
	var format int
	refusal = ReadFrame(frame, json.Func(func(c *json.Codec) {
		c.Text("type", &kind)
		c.Int("format", &format)
		c.Require(kind != "", "type", "text")
	}))
	if refusal == nil && format != FrameFormat {
		refusal = Refuse(CodeOutdated, "The other side of the sync has another version of chatplan: its frame has format "+
			strconv.Itoa(format)+", not "+strconv.Itoa(FrameFormat)+". Update the older side. Nothing was changed.")
	}
	return kind, frame, refusal
}

// ReadFrame reads the members of a frame into the shape that its type has.
func ReadFrame(frame json.Value, members json.Shape) *Refusal {
	if fault := json.Decode(frame, members); fault != nil {
		return BadFrame(fault.String())
	}
	return nil
}

// BadFrame is the refusal of a frame that makes no sense.
func BadFrame(cause string) *Refusal {
	return Refuse(CodeInvalid, "The sync frame cannot be read: "+cause+".")
}
