package record

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// The modes of a request. With neither, the plan does not sync.
const (
	ModeClient = "client"
	ModeServer = "server"
)

// Request is the command that is running, with all that the engine knows of the world outside.
type Request struct {
	Kind, Tool string
	// Args is the caller's text as it came: arguments, a file or a frame.
	Args string
	// Fault stands in for arguments that a host could not pass on: "size", "depth" or "value".
	Fault  string
	CallID string
	// Agent is the name of the agent that calls, and "" for the lead.
	Agent string
	// Now is in milliseconds since 1970, and Seed is random text.
	Now  int
	Seed string
	Mode string
	// Roles are those of the token that sent a frame or a file.
	Roles []string
}

// CheckCall refuses arguments that are over a limit, or that a host has found to be and so did not send.
func (r *Request) CheckCall() *Refusal {
	if r.Fault == "size" || len(r.Args) > MaxCall {
		return OverLimit("", "The call", MaxCall, "bytes (1 MiB)")
	}
	return r.checkFault()
}

// CheckFile is CheckCall for a file to import.
func (r *Request) CheckFile() *Refusal {
	if r.Fault == "size" || len(r.Args) > MaxImport {
		return OverLimit("", "The file", MaxImport, "bytes (16 MiB)")
	}
	return r.checkFault()
}

// CheckFrame is CheckCall for a client's frame. A frame starts with its type, so a long hello is not even parsed.
func (r *Request) CheckFrame() *Refusal {
	switch size := len(r.Args); {
	case r.Fault != "" || size > MaxFrame:
		return OverLimit("", "The frame", MaxFrame, "bytes (6 MiB)")
	case size > MaxHello && strings.HasPrefix(r.Args, `{"type":"hello"`):
		return OverLimit("", "The hello", MaxHello, "bytes (4 KiB)")
	case 2*size > MaxFrameValues: // No shorter text has so many.
		if _, fault := json.ParseAtMost(r.Args, MaxDepth, MaxFrameValues); fault == json.TooMany {
			return TooManyValues("The frame", MaxFrameValues)
		}
	}
	return nil
}

func (r *Request) checkFault() *Refusal {
	switch r.Fault {
	case "":
		return nil
	case "depth":
		return TooDeep()
	}
	return Refuse(CodeInvalid, "The arguments must be plain JSON data.")
}

// StrictArgs reads arguments that come from a program, and so are not mended.
func (r *Request) StrictArgs() (json.Value, *Refusal) {
	if refusal := r.CheckCall(); refusal != nil || text.Trim(r.Args) == "" {
		return "{}", refusal
	}
	args, fault := json.Parse(r.Args, MaxDepth)
	if fault == json.TooDeep {
		return "", TooDeep()
	}
	if args.Kind() != json.Object {
		return "", Refuse(CodeInvalid, "The arguments must be a JSON object.")
	}
	return args, nil
}

// TextArg gives one argument of a command that has no others.
func (r *Request) TextArg(name string) (value string, refusal *Refusal) {
	args, refusal := r.StrictArgs()
	if refusal == nil && json.Decode(args, json.Func(func(c *json.Codec) { c.Text(name, &value) })) != nil {
		refusal = RefuseField(CodeInvalid, name, name+" must be text.")
	}
	return value, refusal
}
