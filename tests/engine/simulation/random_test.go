package simulation_test

import (
	"flag"
	"maps"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

var (
	seeds     = flag.Int("seeds", 200, "how many random histories to play")
	firstSeed = flag.Int("first", 0, "the seed of the first history")
	trace     = flag.Bool("trace", false, "log every command of a history")
)

// Each history ends with the same plan everywhere, and with four things true:
//   - every acknowledged change that a device still held is in that plan, or was reported (promises_test.go)
//   - no removed step is back (there, and in guard_test.go)
//   - no role did more than it may (guard_test.go)
//   - nothing was checked unless its check had passed since it was last opened (checked_test.go)
func TestFiveReplicasConverge(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed uint64) {
		s := newSimulation(t, seed)
		s.play()
		s.checkConverged()
		s.checkPromises()
	})
}

// eachSeed plays each history as a subtest that is named by its seed.
func eachSeed(t *testing.T, play func(t *testing.T, seed uint64)) {
	// A history keeps little and allocates much.
	usual := debug.SetGCPercent(800)
	t.Cleanup(func() { debug.SetGCPercent(usual) })
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			play(t, uint64(seed))
		})
	}
}

type simulation struct {
	*world
	reader
	promises
	player conformance.Player
	forger *forger
	passes passes

	// What this history has. A calm one has no write or rewind, so that a step's fate can be foretold.
	calm, disasters, deletions bool

	restoredServer bool
	backups        []map[string]string
	profiles       []profile
}

// profile is a copy of a device's storage.
type profile struct {
	records map[string]string
	holds   *holdings
}

func newSimulation(t *testing.T, seed uint64) *simulation {
	s := &simulation{world: newWorld(t, seed, 5), reader: reader{}, promises: newPromises(), passes: passes{}}
	s.calm, s.disasters, s.deletions = s.chance(2), !s.chance(5), s.chance(8)
	s.player = conformance.Player{Choose: s.random.IntN, Varied: true, Steers: !s.chance(3)}
	s.forger = &forger{s: s}
	s.devices[0].Mode = "" // Local first: it uploads what it holds when it first connects.
	for _, d := range s.devices {
		s.holdings[d.Replica] = newHoldings()
		if s.chance(3) {
			d.roles = s.someRoles()
		}
	}
	s.watch = s.watchCommand
	return s
}

func (s *simulation) chance(oneIn int) bool { return s.random.IntN(oneIn) == 0 }

func pick[T any](s *simulation, options ...T) T { return options[s.random.IntN(len(options))] }

func (s *simulation) someRoles() []string {
	return strings.Fields(pick(s, "agent user steer", "agent user steer", "agent user", "user steer", "user", "agent", "steer", "read"))
}

func (s *simulation) play() {
	s.addContested()
	s.sync(s.devices[1:3]...)
	for range 130 {
		d := pick(s, s.devices...)
		r := d.Replica
		if s.chance(6) {
			r = s.server
		}
		switch n := s.random.IntN(113); {
		case n >= 100:
			s.workAndCheck(r)
			s.send(d, "push")
		case n < 17:
			s.act(r)
			s.send(d, "push")
		case n < 33:
			s.advanceTracer(r)
			s.send(d, "push")
		case n < 37:
			s.contest(r)
		case n < 41:
			d.Mode = "client"
			s.connect(d)
		case n < 48: // The network is good for a moment.
			d.Mode = "client"
			s.sync(d)
		case n < 50: // The token expires, and the next one may have other roles.
			d.disconnect()
			d.roles = s.someRoles()
		case n < 51:
			restart(r)
		case n < 55:
			s.forger.strike()
		case n < 63 && s.disasters:
			s.disaster(d)
		default:
			s.carry()
		}
	}
	for _, d := range s.devices {
		d.Mode, d.roles = "client", everyRole
	}
	// A device that learns of a deletion drops its socket, and one that is on a lost branch may be overtaken.
	for range 4 {
		if s.sync(s.devices...); !slices.ContainsFunc(s.devices, func(d *device) bool { return d.socket < 0 }) {
			break
		}
	}
}

func (s *simulation) disaster(d *device) {
	switch n := s.random.IntN(20); {
	case n < 5:
		s.backups = append(s.backups, maps.Clone(s.server.Records))
	case n < 9 && len(s.backups) > 0:
		s.loseServer(pick(s, s.backups...))
	case n < 10:
		s.loseServer(nil)
	case n < 13 && d.Head().Client != "": // Copies from before sync have no versions to go by.
		s.profiles = append(s.profiles, profile{maps.Clone(d.Records), s.holdings[d.Replica].clone()})
	case n < 16 && len(s.profiles) > 0: // Its own old profile, or a copy of another's.
		saved := pick(s, s.profiles...)
		d.load(saved.records)
		d.Mode, s.holdings[d.Replica] = "client", saved.holds.clone()
		s.log("device %d loads a profile", slices.Index(s.devices, d))
	case n < 19:
		s.skews[pick(s, d.Replica, d.Replica, s.server)] = pick[int64](s, 0, -3_600_000, 600_000, 1500)
	case s.deletions:
		s.do(s.server, command{Kind: "delete"}, nil)
	}
}

func (s *simulation) loseServer(backup map[string]string) {
	s.restore(backup)
	s.restoredServer = true
	s.log("the server is restored to %s", backup["head"])
}

// carry drops, repeats or delivers a frame, often ahead of older ones.
func (s *simulation) carry() {
	if len(s.flights) == 0 {
		return
	}
	i := s.random.IntN(len(s.flights)) * s.random.IntN(2)
	switch s.random.IntN(10) {
	case 0:
		s.take(i)
	case 1:
		s.deliver(s.flights[i])
	default:
		s.deliver(s.take(i))
	}
}

// act makes a random call. The player does not see the items whose fate is being followed.
func (s *simulation) act(r *conformance.Replica) {
	before := s.read(r.Records)
	call := s.player.Next(before.snapshot(isFollowed))
	if s.calm && slices.Contains([]string{"todo_write", "rewind", "beginTurn"}, call.Name) {
		return
	}
	s.do(r, call.Wire(), nil)
	if call.By == "user" && call.Name == "remove" {
		s.noteRemoved(r, before, s.read(r.Records))
	}
}

// watchCommand holds every command that writes to the rules, and notes what it means for the promises.
func (s *simulation) watchCommand(r *conformance.Replica, c command, _ *device) func(conformance.Reply) {
	if c.Kind == "hello" || c.Kind == "push" {
		return nil
	}
	before := s.read(r.Records)
	at := slices.IndexFunc(s.devices, func(d *device) bool { return d.Replica == r })
	if c.Kind == "receive" {
		s.noteAnswer(s.devices[at], c.Args)
	}
	return func(reply conformance.Reply) {
		if reply.Put == nil {
			return
		}
		after := s.read(r.Records)
		if *trace {
			s.logCommand(at, c, reply, before, after)
		}
		if err := conformance.CheckShape(after.snapshot(hideNone)); err != nil {
			s.Fatal(err)
		}
		s.checkChecked(c, before, after)
		if c.Kind == "receive" {
			s.noteReceived(s.devices[at], c.Args, before, after, reply)
			return
		}
		if strings.HasPrefix(reply.Broadcast, `{"type":"deleted"`) {
			s.noteDeleted(before)
		} else {
			s.guard(c, before, after)
		}
	}
}

// logCommand takes -1 for the server.
func (s *simulation) logCommand(device int, c command, reply conformance.Reply, before, after nodes) {
	s.Logf("%d: %s %s %v %s", device, c.Kind, c.Tool, c.Roles, c.Args)
	for _, n := range after.sorted() {
		if before[n.ID] != n {
			s.Logf("%d:   has %s", device, n.record)
		}
	}
	for _, key := range reply.Delete {
		s.Logf("%d:   deletes %s", device, key)
	}
}

func (s *simulation) log(format string, args ...any) {
	if *trace {
		s.Logf(format, args...)
	}
}

func (s *simulation) checkConverged() {
	final := s.read(s.server.Records)
	for i, d := range s.devices {
		if held := s.read(d.Records); !maps.Equal(held, final) || d.Head().Unsent > 0 {
			s.Fatalf("device %d has %d unsent and\n%s\nand the server\n%s", i, d.Head().Unsent,
				conformance.Outline(d.Snapshot()), conformance.Outline(s.server.Snapshot()))
		}
	}
	// What is stored must load again.
	d := pick(s, s.devices...)
	restart(d.Replica)
	restart(s.server)
	if !same(d.Snapshot(), s.server.Snapshot()) {
		s.Fatal("the plans differ after a restart")
	}
}
