package plan

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// The JSON forms of commands and outcomes, which web/src/engine/protocol.ts describes for hosts.

// UnmarshalJSON reads a command as the hosts of plan.wasm send it.
func (command *Command) UnmarshalJSON(data []byte) error {
	*command = Command{}
	request := &command.request
	fault := json.Read(string(data), record.MaxDepth, json.Func(func(c *json.Codec) {
		var now int
		c.Text("kind", &request.Kind)
		c.Text("tool", &request.Tool)
		c.Text("callId", &command.CallID)
		c.Text("agent", &command.Agent)
		c.Text("args", &request.Args)
		c.Text("fault", &request.Fault)
		c.Int("now", &now)
		c.Text("seed", &command.Seed)
		c.Text("mode", &request.Mode)
		c.Texts("roles", &request.Roles)
		command.Now = int64(now)
	}))
	if fault != nil {
		return &Refusal{Code: record.CodeInvalid, Message: "The command cannot be read: " + fault.String() + "."}
	}
	return nil
}

// SetArgs gives a command that was read from JSON the arguments that its host sent beside that, as bytes.
func (command *Command) SetArgs(args []byte) { command.request.Args = string(args) }

// MarshalJSON writes an outcome as the hosts of plan.wasm read it.
func (out Outcome) MarshalJSON() ([]byte, error) {
	size := 512 + len(out.Text) + (len(out.forHosts.output)+len(out.forHosts.broadcast.Frame))*5/4 // Their quotes get escapes.
	for _, put := range out.Put {
		size += len(put.Value) + 1
	}
	return json.Append(make([]byte, 0, size), json.Func(func(c *json.Codec) {
		if out.Error != nil && out.Error.Code == record.CodeOutdated {
			c.Object("error", true, func() json.Shape { return (*record.Refusal)(out.Error) })
			return
		}
		c.Object("result", true, func() json.Shape { return recordResult(&out.Result) })
		c.Text("output", &out.forHosts.output)
		c.Values("put", len(out.Put), func(i int) string { return out.Put[i].Value })
		c.Texts("delete", &out.Delete)
		c.Bool("news", &out.News)
		c.Bool("erased", &out.forHosts.erased)
		c.Text("broadcast", &out.forHosts.broadcast.Frame)
		c.Text("forViewers", &out.forHosts.broadcast.ForViewers)
		c.Text("activity", &out.forHosts.activity)
		c.Text("etag", &out.forHosts.etag)
	})), nil
}

// MarshalJSON writes the links as a list.
func (links Links) MarshalJSON() ([]byte, error) { return writeList(string(links.list)), nil }

// UnmarshalJSON reads a list of links.
func (links *Links) UnmarshalJSON(data []byte) error {
	return readList("links", data, func(c *json.Codec) { record.LinksField(c, "links", &links.list) })
}

// MarshalJSON writes the tools as a list.
func (work Work) MarshalJSON() ([]byte, error) { return writeList(string(work.list)), nil }

// UnmarshalJSON reads a list of tools.
func (work *Work) UnmarshalJSON(data []byte) error {
	return readList("work", data, func(c *json.Codec) { record.WorkField(c, "work", &work.list) })
}

func writeList(list string) []byte {
	if list == "" {
		return []byte("[]")
	}
	return []byte(list)
}

func readList(name string, data []byte, read json.Func) error {
	if fault := json.Read(`{"`+name+`":`+string(data)+"}", record.MaxDepth, read); fault != nil {
		return &Refusal{Code: record.CodeInvalid, Message: "The " + name + " cannot be read: " + fault.String() + "."}
	}
	return nil
}
