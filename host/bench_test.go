package host_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/binary"
	"github.com/chatplan/chatplan/host/internal/hosttest"
)

// statusChanger lays out a plan of 20 steps. It gives a function that starts and pauses one of them.
func statusChanger(b *testing.B, plans *host.Plans) (twoCalls func()) {
	b.Helper()
	ctx, p := b.Context(), get(plans, "c")
	var id string
	for i := range 20 {
		id = accepted(b)(p.Call(ctx, "todo_add", fmt.Sprintf(`{"group":"Task %d","title":"Step %d"}`, i/5, i), "")).Item.ID
	}
	changes := []string{`{"id":"` + id + `","status":"in_progress"}`, `{"id":"` + id + `","status":"pending"}`}
	return func() {
		for _, change := range changes {
			if result, err := p.Call(ctx, "todo_update", change, ""); err != nil || !result.OK {
				b.Fatal(result.Text, err)
			}
		}
	}
}

// BenchmarkCall times one status change after host.New and after host.Open, which take turns.
func BenchmarkCall(b *testing.B) {
	const callsATurn = 100
	stores := map[string]func(*testing.B) host.Options{
		"memory": func(*testing.B) host.Options { return host.Options{} },
		"sqlite": func(b *testing.B) host.Options {
			return host.Options{Store: openFile(b, filepath.Join(b.TempDir(), "plans.db"))}
		},
	}
	for name, options := range stores {
		b.Run(name, func(b *testing.B) {
			changers := map[string]func(){
				"new": statusChanger(b, native(b, options(b))), "open": statusChanger(b, sandboxed(b, options(b))),
			}
			spent := map[string]time.Duration{}
			for b.Loop() {
				for way, twoCalls := range changers {
					began := time.Now()
					for range callsATurn / 2 {
						twoCalls()
					}
					spent[way] += time.Since(began)
				}
			}
			for way, total := range spent {
				b.ReportMetric(total.Seconds()*1e6/float64(b.N*callsATurn), way+"-µs")
			}
		})
	}
}

// BenchmarkStart times each way to start, until its first change is made.
func BenchmarkStart(b *testing.B) {
	ctx := b.Context()
	sandboxed(b, host.Options{}) // It fills the cache.
	ways := map[string]func() (*host.Plans, error){
		"new":  func() (*host.Plans, error) { return host.New(host.Options{}) },
		"cold": func() (*host.Plans, error) { return host.Open(ctx, binary.Engine, host.Options{}) },
		"cached": func() (*host.Plans, error) {
			return host.Open(ctx, binary.Engine, host.Options{CacheDir: hosttest.CacheDir()})
		},
	}
	spent := map[string]time.Duration{}
	for b.Loop() {
		for way, start := range ways {
			began := time.Now()
			plans := hosttest.Must(start())
			accepted(b)(get(plans, "c").Call(ctx, "todo_write", twoSteps, ""))
			spent[way] += time.Since(began)
			_ = plans.Close()
		}
	}
	for way, total := range spent {
		b.ReportMetric(total.Seconds()*1000/float64(b.N), way+"-ms")
	}
}
