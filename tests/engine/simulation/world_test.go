// Package simulation_test syncs five replicas of the real engine with a server over a hostile network.
package simulation_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/jsbridge"
	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

type command = conformance.Command

// world is a server, its clients, and the frames on their way.
type world struct {
	testing.TB
	random  *rand.Rand
	server  *conformance.Replica
	devices []*device
	flights []flight
	// watch, if set, is called before each command, and what it gives afterwards. from sent the frame, if
	// the server is answering one.
	watch func(r *conformance.Replica, c command, from *device) func(conformance.Reply)
	// skews holds how many milliseconds ahead each replica's clock is.
	skews map[*conformance.Replica]int64
}

type device struct {
	*conformance.Replica
	roles []string
	// socket numbers its connections, and is negative while it has none.
	socket int
	// said holds what the engine has asked of the host, and the codes that the server has closed with.
	said []string
}

type flight struct {
	device   *device
	socket   int
	toServer bool
	frame    string
}

var (
	bothRoles = []string{"agent", "user"}
	everyRole = []string{"agent", "user", "steer"}
)

func newWorld(t testing.TB, seed uint64, devices int) *world {
	w := &world{TB: t, random: rand.New(rand.NewPCG(seed, 1)), skews: map[*conformance.Replica]int64{}}
	w.server = conformance.NewReplica("server", new(int64(1.8e12)), w.random)
	for range devices {
		w.newDevice()
	}
	return w
}

func (w *world) newDevice() *device {
	d := &device{Replica: conformance.NewReplica("client", w.server.Clock, w.random), roles: everyRole, socket: -1}
	w.devices = append(w.devices, d)
	return d
}

// restore starts the server again from a backup, or with nil from nothing.
func (w *world) restore(backup map[string]string) {
	w.server.Records = map[string]string{}
	maps.Copy(w.server.Records, backup)
	restart(w.server)
	for _, d := range w.devices {
		d.disconnect()
	}
}

// load gives a device the stored records of a profile.
func (d *device) load(profile map[string]string) {
	d.Records = maps.Clone(profile)
	restart(d.Replica)
	d.disconnect()
}

// stripOutbox leaves a device's unsent changes as format 1 stored them: with no id, and not saying what they saw.
func (d *device) stripOutbox() {
	later := regexp.MustCompile(`("seq":\d+),"id":"[^"]*"|,"(?:seen|spared)":\[[^]]*]`)
	for key, value := range d.Records {
		if strings.HasPrefix(key, "outbox/") {
			d.Records[key] = later.ReplaceAllString(value, "$1")
		}
	}
	restart(d.Replica)
}

// do runs a command, and passes on what the server broadcasts to all but the device that it answers.
func (w *world) do(r *conformance.Replica, c command, answered *device) conformance.Reply {
	var watched func(conformance.Reply)
	if w.watch != nil {
		watched = w.watch(r, c, answered)
	}
	*r.Clock += w.skews[r]
	reply := r.Do(c)
	*r.Clock -= w.skews[r]
	if reply.Error != nil || reply.Stale {
		w.Fatalf("%s %s failed: %+v", c.Kind, c.Args, reply.Error)
	}
	if watched != nil {
		watched(reply)
	}
	for _, d := range w.devices {
		if reply.Broadcast != "" && d != answered && d.socket > 0 {
			frame := reply.Broadcast
			if d.views() {
				frame = cmp.Or(reply.ForViewers, frame)
				w.checkViewed(frame)
			}
			w.flights = append(w.flights, flight{d, d.socket, false, frame})
		}
	}
	return reply
}

func (w *world) connect(d *device) {
	d.socket = max(d.socket, -d.socket) + 1
	w.send(d, "hello")
}

func (d *device) views() bool { return slices.Equal(d.roles, []string{"read"}) }

func (d *device) disconnect() { d.socket = min(d.socket, -d.socket) }

func (w *world) send(d *device, kind string) {
	if frame := w.do(d.Replica, command{Kind: kind}, nil).Output; frame != "" && d.socket > 0 {
		w.flights = append(w.flights, flight{d, d.socket, true, frame})
	}
}

func (w *world) take(i int) flight {
	f := w.flights[i]
	w.flights = slices.Delete(w.flights, i, i+1)
	return f
}

// deliver hands over a frame, also one from a socket that has closed since, as another tab might.
func (w *world) deliver(f flight) {
	d := f.device
	if f.toServer {
		reply := w.do(w.server, command{Kind: "serve", Args: f.frame, Roles: d.roles}, d)
		if d.views() {
			w.checkViewed(reply.Output)
		}
		if !reply.Result.OK {
			d.said = append(d.said, reply.Result.Error.Code)
			d.disconnect()
		} else if f.socket == d.socket {
			w.flights = append(w.flights, flight{d, f.socket, false, reply.Output})
		}
		return
	}
	reply := w.do(d.Replica, command{Kind: "receive", Args: f.frame}, nil)
	if !reply.Result.OK {
		w.Fatalf("a frame was refused: %s\n%s", reply.Result.Text, f.frame)
	}
	switch d.said = append(d.said, reply.Output); {
	case reply.Output == "deleted":
		d.disconnect()
	case reply.Output == "hello":
		w.send(d, "hello")
	case !strings.HasPrefix(f.frame, `{"type":"delta"`):
		w.send(d, "push")
	}
}

// sync connects the devices and delivers every frame, in order, until there are none.
func (w *world) sync(devices ...*device) {
	for _, d := range devices {
		w.connect(d)
	}
	for rounds := 0; len(w.flights) > 0; rounds++ {
		if w.deliver(w.take(0)); rounds > 20_000 {
			w.Fatal("the frames never stop")
		}
	}
}

func restart(r *conformance.Replica) { r.Handle = jsbridge.New().Handle }

// same compares plans apart from the revision, which belongs to one replica.
func same(a, b plan.Snapshot) bool {
	a.Revision, b.Revision = 0, 0
	return fmt.Sprint(a) == fmt.Sprint(b)
}

func decode[T any](text string) (value T) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	return value
}
