package sqlite

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/host/store"
)

const erasedChats, erasedKeys = 30, 40

func secretOf(chat int) string { return fmt.Sprintf("<secret %d>", chat) }

// deleteEvenChats first writes to all chats in turn, so that SQLite moves their rows between pages.
func deleteEvenChats(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(t.Context(), filepath.Join(dir, "plans.db"))
	if err != nil {
		t.Fatal(err)
	}
	random, heads, writes := rand.New(rand.NewPCG(3, 2)), map[int][]byte{}, 0
	save := func(chat int, change store.Change) {
		writes++
		change.OldHead, change.NewHead = heads[chat], []byte(strconv.Itoa(writes))
		if err := s.Save(t.Context(), fmt.Sprint("chat", chat), change); err != nil {
			t.Fatal(err)
		}
		heads[chat] = change.NewHead
	}
	for range 3000 {
		chat, change := random.IntN(erasedChats), store.Change{}
		for _, key := range random.Perm(erasedKeys)[:5] {
			value := strings.Repeat(secretOf(chat), 1+random.IntN(30))
			change.Put = append(change.Put, store.Record{Key: strconv.Itoa(key), Value: []byte(value)})
		}
		save(chat, change)
	}
	for chat := 0; chat < erasedChats; chat += 2 {
		change := store.Change{Erases: true}
		for key := range erasedKeys {
			change.Delete = append(change.Delete, strconv.Itoa(key))
		}
		save(chat, change)
	}
	return s
}

// copiesOnDisk counts the texts of the deleted chats, and of the others.
func copiesOnDisk(t *testing.T, dir string) (deleted, kept int) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for chat := 0; chat < erasedChats; chat += 2 {
			deleted += bytes.Count(content, []byte(secretOf(chat)))
			kept += bytes.Count(content, []byte(secretOf(chat+1)))
		}
	}
	return deleted, kept
}

func TestASmallFileLosesADeletedChatsTextAtOnce(t *testing.T) {
	dir := t.TempDir()
	s := deleteEvenChats(t, dir)
	t.Cleanup(func() { _ = s.Close() })
	if deleted, kept := copiesOnDisk(t, dir); deleted > 0 || kept == 0 {
		t.Errorf("the files hold %d deleted texts and %d others", deleted, kept)
	}
}

func TestALargeFileLosesTheLastStrayCopiesWhenItIsClosed(t *testing.T) {
	usual := smallFile
	t.Cleanup(func() { smallFile = usual })
	smallFile = 0
	dir := t.TempDir()
	s := deleteEvenChats(t, dir)
	if deleted, kept := copiesOnDisk(t, dir); deleted == 0 || deleted > kept/100 {
		t.Errorf("the open files hold %d deleted texts beside %d others, and should hold only a few", deleted, kept)
	}
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	if deleted, kept := copiesOnDisk(t, dir); deleted > 0 || kept == 0 {
		t.Errorf("the closed file holds %d deleted texts and %d others", deleted, kept)
	}
}
