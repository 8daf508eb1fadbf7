package conformance

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/jsbridge"
	"github.com/chatplan/chatplan/plan"
)

// FrameFormat is the version of the sync protocol, for frames that a test makes itself.
const FrameFormat = 3

// Command is a command of the bridge's protocol, without its time and seed.
type Command struct {
	Kind   string   `json:"kind"`
	Tool   string   `json:"tool,omitempty"`
	CallID string   `json:"callId,omitempty"`
	Agent  string   `json:"agent,omitempty"`
	Args   string   `json:"args,omitempty"`
	Roles  []string `json:"roles,omitempty"`
}

// Wire gives the call as the bridge takes it.
func (c Call) Wire() Command {
	command := Command{Kind: c.Name, CallID: c.CallID, Agent: c.As, Args: c.Args}
	switch {
	case c.By == "agent":
		command.Kind, command.Tool = "call", c.Name
	case c.By == "steer":
		command.Kind = "steer" + strings.ToUpper(c.Name[:1]) + c.Name[1:]
	case c.Arguments().Review:
		command.Kind = "beginReview"
	}
	return command
}

// Reply is the bridge's answer.
type Reply struct {
	Stale                 bool
	Error                 *plan.Refusal
	Result                plan.Result
	Output, Etag          string
	Broadcast, ForViewers string
	Put                   []json.RawMessage
	Delete                []string
}

// Replica is the smallest host of the bridge, with its records in a map.
type Replica struct {
	// Mode is "client", "server" or "".
	Mode    string
	Records map[string]string
	// Handle is the engine. Replace it to restart.
	Handle func(request string) string
	// Clock counts milliseconds, and moves on with every command. Replicas may share one.
	Clock  *int64
	Random *rand.Rand
}

// NewReplica makes a replica with nothing stored.
func NewReplica(mode string, clock *int64, random *rand.Rand) *Replica {
	return &Replica{mode, map[string]string{}, jsbridge.New().Handle, clock, random}
}

// Head is what tests read of a replica's head.
type Head struct {
	Stamp, Client, Epoch                                   string
	Revision, Version, Untold, Unsent, Refused, Seq, Acked int
}

// Head reads the stored head.
func (r *Replica) Head() (head Head) {
	_ = json.Unmarshal([]byte(r.Records["head"]), &head) // With none stored, it is empty.
	return head
}

// Do runs a command and stores what it changed.
func (r *Replica) Do(command Command) Reply {
	*r.Clock += 7
	request := object{"v": 1, "chat": "chat", "stamp": member(r.Records["head"], "stamp"), "command": struct {
		Command
		Now  int64  `json:"now"`
		Seed string `json:"seed"`
		Mode string `json:"mode,omitempty"`
	}{command, *r.Clock, strconv.FormatUint(r.Random.Uint64(), 16), r.Mode}}
	reply := r.ask(request)
	if reply.Stale {
		records := []json.RawMessage{}
		for _, key := range slices.Sorted(maps.Keys(r.Records)) {
			records = append(records, json.RawMessage(r.Records[key]))
		}
		request["load"] = object{"records": records}
		reply = r.ask(request)
	}
	for _, key := range reply.Delete {
		delete(r.Records, key)
	}
	for _, value := range reply.Put {
		r.Records[member(string(value), "key")] = string(value)
	}
	return reply
}

// member gives one of a record's first members, which are plain text. Decoding takes most of a simulation's time.
func member(record, name string) string {
	_, rest, _ := strings.Cut(record, `"`+name+`":"`)
	value, _, _ := strings.Cut(rest, `"`)
	return value
}

func (r *Replica) ask(request object) (reply Reply) {
	mustDecode(r.Handle(encode(request)), &reply)
	return reply
}

// Snapshot gives the replica's plan, and panics if the engine fails.
func (r *Replica) Snapshot() (snapshot plan.Snapshot) {
	reply := r.Do(Command{Kind: "snapshot"})
	if reply.Error != nil {
		panic(reply.Error.Message)
	}
	mustDecode(reply.Output, &snapshot)
	return snapshot
}

func mustDecode(text string, value any) {
	if err := json.Unmarshal([]byte(text), value); err != nil {
		panic(err.Error() + " in " + text)
	}
}

// Exchange is a request and the native engine's reply.
type Exchange struct {
	Request string `json:"request"`
	Reply   string `json:"reply"`
}

// Transcript plays random calls, exports and syncs on a new native engine. Any other build of the engine
// must give the same replies to the same requests, byte for byte.
func Transcript(seed uint64, calls int) (transcript []Exchange) {
	random, bridge := rand.New(rand.NewPCG(seed, 0)), jsbridge.New()
	client, server := NewReplica("client", new(int64(1.8e12)), random), NewReplica("server", new(int64(1.8e12)), random)
	// The two share one chat name, so the engine is also made to load a plan again and again.
	client.Handle = func(request string) string {
		transcript = append(transcript, Exchange{request, bridge.Handle(request)})
		return transcript[len(transcript)-1].Reply
	}
	server.Handle = client.Handle
	player := Player{Choose: random.IntN, Varied: true, Steers: true}
	for i := range calls {
		client.Do(player.Next(client.Snapshot()).Wire())
		if i%40 != 39 {
			continue
		}
		server.Do(player.Next(server.Snapshot()).Wire())
		for _, kind := range []string{"hello", "push"} {
			answer := server.Do(Command{Kind: "serve", Args: client.Do(Command{Kind: kind}).Output, Roles: []string{"agent", "user", "steer"}})
			client.Do(Command{Kind: "receive", Args: answer.Output})
		}
		client.Do(Command{Kind: "brief"})
		file := client.Do(Command{Kind: "export", Args: encode(object{"format": pick(random.IntN, "json", "markdown")})})
		other := NewReplica("", client.Clock, random)
		other.Handle = client.Handle
		other.Do(Command{Kind: "import", Args: file.Output})
	}
	return transcript
}
