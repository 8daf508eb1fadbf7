// A program written against release 1: go run main.go PLAN.WASM CACHE
// Do not change it to fit a later release.
package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"sync"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/store"
	"github.com/chatplan/chatplan/plan"
)

// These types are comparable, so they can be a map's keys.
var (
	_ map[plan.Item]bool
	_ map[plan.Hint]bool
	_ map[plan.Brief]bool
	_ map[plan.Edit]bool
	_ map[plan.Record]bool
	_ map[plan.Refusal]bool
)

// oneChat is a store.Store of the program's own.
type oneChat struct {
	lock    sync.Mutex
	records map[string][]byte
}

func (s *oneChat) Head(context.Context, string) ([]byte, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.records[store.HeadKey], nil
}

func (s *oneChat) Load(context.Context, string) (records []store.Record, _ error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	for key, value := range s.records {
		records = append(records, store.Record{Key: key, Value: value})
	}
	return records, nil
}

func (s *oneChat) Save(_ context.Context, _ string, change store.Change) error {
	s.lock.Lock()
	defer s.lock.Unlock()
	if !bytes.Equal(s.records[store.HeadKey], change.OldHead) {
		return store.ErrConflict
	}
	s.records[store.HeadKey] = change.NewHead
	for _, record := range change.Put {
		s.records[record.Key] = record.Value
	}
	for _, key := range change.Delete {
		delete(s.records, key)
	}
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	p := plan.New()
	added := *p.Do(plan.Add("Pack", "")).Item
	fmt.Println("the same item:", added == p.Snapshot().Todos[0])
	p.Do(plan.Update(added.ID, plan.Edit{Status: plan.Done}))
	fmt.Println("after an edit:", added == p.Snapshot().Todos[0])

	ctx, wasm := context.Background(), must(os.ReadFile(os.Args[1]))
	options := host.Options{Store: &oneChat{records: map[string][]byte{}}, CacheDir: os.Args[2]}
	writer, reader := must(host.Open(ctx, wasm, options)), must(host.Open(ctx, wasm, options))
	defer writer.Close()
	defer reader.Close()
	saved := *must(must(writer.Get("chat")).Add(ctx, "Pay", "")).Item
	fmt.Println("from its own store:", saved == must(must(reader.Get("chat")).Snapshot(ctx)).Todos[0])
}
