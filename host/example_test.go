package host_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/binary"
	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/store/sqlite"
	"github.com/chatplan/chatplan/plan"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	ctx := context.Background()
	plans, err := host.New(host.Options{})
	check(err)
	defer plans.Close()
	chat, err := plans.Get("chat-1")
	check(err)

	// The agent lays out a plan. Send result.Text back to the model.
	_, err = chat.Call(ctx, "todo_write", `{"groups": [{"title": "Fix login", "todos": ["Reproduce", "Patch"]}]}`, "call-1")
	check(err)

	// The user removes a step, and the agent cannot bring it back.
	snapshot, err := chat.Snapshot(ctx)
	check(err)
	_, err = chat.Remove(ctx, snapshot.Groups[0].Todos[1].ID)
	check(err)
	result, err := chat.Call(ctx, "todo_add", `{"group": "Fix login", "title": "Patch"}`, "call-2")
	check(err)
	fmt.Println(result.OK, result.Error.Code)
	// Output: false removed_by_user
}

// Plans in an SQLite file outlive the process.
func ExampleNew_sqlite() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "plans")
	check(err)
	defer os.RemoveAll(dir)

	file, err := sqlite.Open(ctx, filepath.Join(dir, "plans.db"))
	check(err)
	defer file.Close()
	plans, err := host.New(host.Options{Store: file})
	check(err)
	defer plans.Close()

	chat, err := plans.Get("chat-1")
	check(err)
	result, err := chat.Add(ctx, "Update the changelog", "")
	check(err)
	result, err = chat.Update(ctx, result.Item.ID, plan.Edit{Status: plan.Done})
	check(err)
	fmt.Println(result.Item.Title, result.Item.Status)
	// Output: Update the changelog done
}

// A program gets wasm from `//go:embed plan.wasm`.
var wasm, cacheDir = binary.Engine, hosttest.CacheDir()

// In the sandbox, a command that needs too much memory fails alone.
func ExampleOpen() {
	ctx := context.Background()
	plans, err := host.Open(ctx, wasm, host.Options{CacheDir: cacheDir, MemoryLimit: 16 << 20})
	check(err)
	defer plans.Close()
	chat, err := plans.Get("chat-1")
	check(err)

	_, err = chat.Import(ctx, make([]byte, plan.MaxImport))
	fmt.Println(errors.Is(err, host.ErrEngine))
	result, err := chat.Add(ctx, "Update the changelog", "")
	check(err)
	fmt.Println(result.OK)
	// Output:
	// true
	// true
}

// Begin each turn under the id of the user's message. When the answer is regenerated, the agent's work
// goes and the user's stays.
func ExamplePlan_BeginTurn() {
	ctx := context.Background()
	plans, err := host.New(host.Options{})
	check(err)
	defer plans.Close()
	chat, err := plans.Get("chat-1")
	check(err)

	_, err = chat.BeginTurn(ctx, "message-1")
	check(err)
	_, err = chat.Call(ctx, "todo_add", `{"group": "Fix login", "title": "Reproduce"}`, "")
	check(err)
	_, err = chat.Add(ctx, "Tell support", "")
	check(err)

	_, err = chat.BeginTurn(ctx, "message-1")
	check(err)
	snapshot, err := chat.Snapshot(ctx)
	check(err)
	fmt.Println(len(snapshot.Groups), snapshot.Todos[0].Title)
	// Output: 0 Tell support
}
