// Package bench_test times the engine with no storage. main.ts runs it.
package bench_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/plan"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// tasks gives the arguments of todo_write for the plan of page/workload.ts.
func tasks(items int) string {
	groups := make([]string, items/5)
	for task := range groups {
		steps := make([]string, 5)
		for step := range steps {
			steps[step] = fmt.Sprintf(`{"title":"Reproduce case %d with a failing test"}`, task*5+step)
		}
		groups[task] = fmt.Sprintf(`{"title":"Fix the redirect on page %d","todos":[%s]}`, task, strings.Join(steps, ","))
	}
	return `{"groups":[` + strings.Join(groups, ",") + `]}`
}

type engine struct {
	call     func(tool, args string)
	snapshot func() plan.Snapshot
}

// changeStatuses starts a step, pauses it, and goes on to another, far from it.
func changeStatuses(b *testing.B, newEngine func(chat string) engine) {
	b.Helper()
	for _, items := range []int{20, 200, 2000, 10000} {
		e := newEngine(fmt.Sprint("chat ", items))
		e.call("todo_write", tasks(items))
		b.Run(fmt.Sprint(items), func(b *testing.B) {
			before := e.snapshot()
			for i := 0; b.Loop(); i++ {
				at := i * 37 % items
				id := before.Groups[at/5].Todos[at%5].ID
				e.call("todo_update", `{"id":"`+id+`","status":"in_progress"}`)
				e.call("todo_update", `{"id":"`+id+`","status":"pending"}`)
			}
			if changes := e.snapshot().Revision - before.Revision; changes != 2*b.N {
				b.Fatalf("%d calls made %d changes", 2*b.N, changes)
			}
			b.ReportMetric(b.Elapsed().Seconds()*1e6/float64(2*b.N), "µs/call")
		})
	}
}

func BenchmarkNative(b *testing.B) {
	changeStatuses(b, func(string) engine {
		p := plan.New()
		return engine{snapshot: p.Snapshot, call: func(tool, args string) {
			command := plan.Call(tool, args)
			command.Now = time.Now().UnixMilli()
			p.Do(command)
		}}
	})
}

func BenchmarkWazero(b *testing.B) {
	ctx, wasm := b.Context(), must(os.ReadFile("../../../host/internal/binary/plan.wasm"))
	plans := must(host.Open(ctx, wasm, host.Options{CacheDir: "../../../.cache/wazero"}))
	b.Cleanup(func() { _ = plans.Close() })
	changeStatuses(b, func(chat string) engine {
		p := must(plans.Get(chat))
		return engine{
			call:     func(tool, args string) { must(p.Call(ctx, tool, args, "")) },
			snapshot: func() plan.Snapshot { return must(p.Snapshot(ctx)) },
		}
	})
}
