package main

import (
	"context"
	"fmt"
	"log"

	"github.com/chatplan/chatplan/host"
)

func (a *app) wakeAgent(ctx context.Context, chatID string) {
	chat, err := a.plans.Get(chatID)
	if err == nil {
		err = takeTurn(ctx, chat)
	}
	if err != nil {
		log.Printf("the agent of %q stopped: %v", chatID, err)
	}
}

// takeTurn stands in for a model's loop, and ticks whatever the user has added. ../go-agents has two
// real ones.
func takeTurn(ctx context.Context, chat *host.Plan) error {
	chat.SetActivity(host.Working)
	defer chat.SetActivity(host.Idle)
	news, err := chat.News(ctx, "")
	if err != nil {
		return err
	}
	for _, hint := range news.Hints {
		if hint.Code != "user_added" {
			continue
		}
		args := fmt.Sprintf(`{"id": %q, "status": "done", "note": "Done by the Go app"}`, hint.ID)
		if _, err := chat.Call(ctx, "todo_update", args, ""); err != nil {
			return err
		}
	}
	return nil
}
