package host_test

import (
	"errors"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/binary"
	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/plan"
)

// opener gives plans that are closed when the test ends.
type opener func(testing.TB, host.Options) *host.Plans

func native(tb testing.TB, options host.Options) *host.Plans {
	plans := hosttest.Must(host.New(options))
	tb.Cleanup(func() { _ = plans.Close() })
	return plans
}

func sandboxed(tb testing.TB, options host.Options) *host.Plans {
	options.CacheDir = hosttest.CacheDir()
	plans := hosttest.Must(host.Open(tb.Context(), binary.Engine, options))
	tb.Cleanup(func() { _ = plans.Close() })
	return plans
}

func onBothEngines(t *testing.T, test func(*testing.T, opener)) {
	t.Helper()
	t.Run("New", func(t *testing.T) { test(t, native) })
	t.Run("Open", func(t *testing.T) { test(t, sandboxed) })
}

func TestNewNamesAnOptionThatItCannotHonour(t *testing.T) {
	for name, options := range map[string]host.Options{
		"CacheDir": {CacheDir: t.TempDir()}, "MemoryLimit": {MemoryLimit: 64 << 20}, "Engines": {Engines: -1},
	} {
		if plans, err := host.New(options); plans != nil || err == nil || !strings.Contains(err.Error(), "Options."+name) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestOpenNamesANegativeOption(t *testing.T) {
	for name, options := range map[string]host.Options{"MemoryLimit": {MemoryLimit: -1}, "Engines": {Engines: -1}} {
		if _, err := host.Open(t.Context(), binary.Engine, options); err == nil || !strings.Contains(err.Error(), "Options."+name) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestOpenNamesAWrongFileAndPointsToNew(t *testing.T) {
	for _, c := range []struct {
		wasm []byte
		says string
	}{
		{nil, "wasm is empty"},
		{[]byte{}, "wasm is empty"},
		{[]byte("404 not found"), "not a WebAssembly module"},
		{[]byte("\x00asm\x01\x00\x00\x00"), "not built by Go"},
		{binary.Engine[:1000], "did not start"},
	} {
		_, err := host.Open(t.Context(), c.wasm, host.Options{})
		if !errors.Is(err, host.ErrEngine) || !strings.Contains(err.Error(), c.says) || !strings.Contains(err.Error(), "host.New") {
			t.Errorf("want %q, got %v", c.says, err)
		}
	}
}

func TestTheSandboxStartsAgainAfterItsMemoryRanOut(t *testing.T) {
	ctx, plans := t.Context(), sandboxed(t, host.Options{MemoryLimit: 16 << 20})
	p := get(plans, "c")
	accepted(t)(p.Call(ctx, "todo_write", twoSteps, ""))
	_, err := get(plans, "large").Import(ctx, make([]byte, plan.MaxImport))
	if !errors.Is(err, host.ErrEngine) || !strings.Contains(err.Error(), "out of memory") {
		t.Errorf("got %v", err)
	}
	accepted(t)(p.Add(ctx, "Mine", ""))
	expectTitles(t, p, "Build", "Test", "Mine")
}

// Native engines share one address space, so this is the test to run with -race.
func TestSeveralEnginesKeepEveryChatWhole(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		plans := open(t, host.Options{Engines: 3})
		var running sync.WaitGroup
		for chat := range 12 {
			running.Go(func() {
				ok, p, own := accepted(t), get(plans, strconv.Itoa(chat)), "Mine "+strconv.Itoa(chat)
				ok(p.Call(t.Context(), "todo_write", twoSteps, "call-1"))
				ok(p.Paste(t.Context(), "- "+own))
				expectTitles(t, p, "Build", "Test", own)
			})
		}
		running.Wait()
	})
}
