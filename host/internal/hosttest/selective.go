package hosttest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chatplan/chatplan/host/store"
)

// CheckSelective checks Read and Keys on an empty store, up to the most that a server asks for or deletes at once.
func CheckSelective(t *testing.T, s store.Selective) {
	t.Helper()
	const chat, stored, asked = "c\x00'", 50_000, 20_000
	save := func(chat string, change store.Change) {
		t.Helper()
		if err := s.Save(t.Context(), chat, change); err != nil {
			t.Fatal(err)
		}
	}
	read := func(keys ...string) (lines []string) {
		for _, record := range Must(s.Read(t.Context(), chat, keys)) {
			lines = append(lines, record.Key+"="+string(record.Value))
		}
		return lines
	}
	same := func(what string, got []string, want ...string) {
		t.Helper()
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: got %d, want %d, beginning with %q", what, len(got), len(want), got[:min(len(got), 5)])
		}
	}

	save("c", store.Change{NewHead: []byte("other"), Put: []store.Record{{Key: "absent", Value: []byte("other")}}})
	same("Read of an empty chat", read(store.HeadKey))
	same("Keys of an empty chat", Must(s.Keys(t.Context(), chat)))

	keys := []string{`a"\,{}`, "NULL", "1"}
	for len(keys) < stored {
		keys = append(keys, fmt.Sprint("node/", len(keys)))
	}
	change, lines := store.Change{NewHead: []byte("1")}, make([]string, len(keys))
	for i, key := range keys {
		change.Put = append(change.Put, store.Record{Key: key, Value: fmt.Append(nil, i)})
		lines[i] = fmt.Sprint(key, "=", i)
	}
	save(chat, change)
	same("Read of no keys", read())
	same("Read", read("absent", "NODE/3", store.HeadKey, "node/4"), "head=1", "node/4=4")
	same("Read of many", read(keys[:asked]...), lines[:asked]...)
	same("Keys", Must(s.Keys(t.Context(), chat)), append(keys, store.HeadKey)...)

	save(chat, store.Change{OldHead: []byte("1"), NewHead: []byte("2"), Delete: keys, Erases: true})
	same("Keys after a delete", Must(s.Keys(t.Context(), chat)), store.HeadKey)
}
