// Command first keeps a plan in the file plans.db. Each run adds its argument as a step, and prints the plan.
//
//	go run ./web/examples/go/first "Reproduce it"
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/store/sqlite"
	"github.com/chatplan/chatplan/plan"
)

func main() {
	ctx := context.Background()
	store := must(sqlite.Open(ctx, "plans.db"))
	defer store.Close()
	plans := must(host.New(host.Options{Store: store}))
	defer plans.Close()
	chat := must(plans.Get("chat-1"))

	// A model's tool call goes in like this, and result.Text goes back to the model.
	args := must(json.Marshal(map[string]string{"group": "Fix login", "title": strings.Join(os.Args[1:], " ")}))
	if result := must(chat.Call(ctx, "todo_add", string(args), "")); !result.OK {
		fmt.Println(result.Text)
	}
	fmt.Print(must(chat.Export(ctx, plan.Markdown)))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
