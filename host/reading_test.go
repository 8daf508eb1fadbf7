package host_test

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/store"
)

// watchedStore counts what is loaded and read, and calls afterReading each time.
type watchedStore struct {
	store.Selective
	loads, recordsRead int
	afterReading       func()
}

func (s *watchedStore) Load(ctx context.Context, chat string) ([]store.Record, error) {
	s.loads++
	defer s.afterReading()
	return s.Selective.Load(ctx, chat)
}

func (s *watchedStore) Read(ctx context.Context, chat string, keys []string) ([]store.Record, error) {
	s.recordsRead += len(keys)
	defer s.afterReading()
	return s.Selective.Read(ctx, chat, keys)
}

// twoProcesses gives one chat of 500 items as two processes have it, and the store of the second.
func twoProcesses(t *testing.T, open opener) (first, second *host.Plan, watched *watchedStore) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "plans.db")
	watched = &watchedStore{Selective: openFile(t, path), afterReading: func() {}}
	first, second = get(open(t, host.Options{Store: openFile(t, path)}), "c"), get(open(t, host.Options{Store: watched}), "c")
	var file strings.Builder
	for i := range 500 {
		file.WriteString("- [ ] Item " + strconv.Itoa(i) + "\n")
	}
	accepted(t)(first.Import(t.Context(), []byte(file.String())))
	return first, second, watched
}

func addItem(t *testing.T, p *host.Plan, title string) {
	t.Helper()
	accepted(t)(p.Add(t.Context(), title, ""))
}

func TestAProcessCatchesUpByWhatChanged(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		first, second, watched := twoProcesses(t, open)
		for i := range 10 {
			addItem(t, first, "First "+strconv.Itoa(i))
			addItem(t, second, "Second "+strconv.Itoa(i))
		}
		addItem(t, first, "Last")
		if all := titles(t, second); len(all) != 521 || watched.loads != 1 || watched.recordsRead > 120 {
			t.Errorf("%d items, after %d loads and %d records", len(all), watched.loads, watched.recordsRead)
		}
	})
}

func TestAWriterGetsItsTurnThoughAnotherWritesDuringEachOfItsTries(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		first, second, watched := twoProcesses(t, open)
		var rivals sync.WaitGroup
		count := 0
		watched.afterReading = func() {
			count++
			title, stored := "Rival "+strconv.Itoa(count), make(chan struct{})
			rivals.Go(func() {
				addItem(t, first, title)
				close(stored)
			})
			select {
			case <-stored:
			case <-time.After(200 * time.Millisecond): // It waits for the claim.
			}
		}
		addItem(t, second, "Slow")
		rivals.Wait()
		if all := titles(t, first); len(all) != 501+count || !slices.Contains(all, "Slow") || watched.loads > 3 {
			t.Errorf("%d items, after %d rivals and %d loads", len(all), count, watched.loads)
		}
	})
}

func TestADeleteLoadsNothingAndWorksOnADamagedChat(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		for _, newHead := range []string{"", `{"key":"head","current":"Cut`} {
			ctx, file := t.Context(), openFile(t, filepath.Join(t.TempDir(), "plans.db"))
			addItem(t, get(open(t, host.Options{Store: file}), "c"), "Secret")
			head := hosttest.Must(file.Head(ctx, "c"))
			spoil := store.Change{OldHead: head, NewHead: head, Put: []store.Record{{Key: "node/cut", Value: []byte("{")}}}
			if newHead != "" {
				spoil.NewHead = []byte(newHead)
			}
			if err := file.Save(ctx, "c", spoil); err != nil {
				t.Fatal(err)
			}

			watched := &watchedStore{Selective: file, afterReading: func() {}}
			plans := open(t, host.Options{Store: watched})
			if err := plans.Delete(ctx, "c"); err != nil || watched.loads > 0 {
				t.Fatalf("%v, after %d loads", err, watched.loads)
			}
			if keys := hosttest.Must(file.Keys(ctx, "c")); !slices.Equal(keys, []string{store.HeadKey}) {
				t.Errorf("%q are left", keys)
			}
			addItem(t, get(plans, "c"), "Anew")
		}
	})
}
