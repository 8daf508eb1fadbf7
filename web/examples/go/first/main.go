// Command first keeps a plan in the file plans.db. Each run adds its argument as a step, and prints the plan.
//
//	go run ./web/examples/go/first "Reproduce it"
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/store/sqlite"
	"github.com/chatplan/chatplan/plan"
)

func main() {
	if err := addStep(context.Background(), strings.Join(os.Args[1:], " ")); err != nil {
		log.Fatal(err)
	}
}

func addStep(ctx context.Context, title string) error {
	store, err := sqlite.Open(ctx, "plans.db")
	if err != nil {
		return err
	}
	defer store.Close()
	plans, err := host.New(host.Options{Store: store})
	if err != nil {
		return err
	}
	defer plans.Close()
	chat, err := plans.Get("chat-1")
	if err != nil {
		return err
	}

	// A model's tool call goes in like this, and result.Text goes back to the model.
	result, err := chat.Call(ctx, "todo_add", fmt.Sprintf(`{"group": "Fix login", "title": %q}`, title), "")
	if err != nil {
		return err
	}
	fmt.Println(result.Text)

	checklist, err := chat.Export(ctx, plan.Markdown)
	fmt.Print(checklist)
	return err
}
