package chats

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chatplan/chatplan/host/internal/hosttest"
)

func TestNoLockIsLeftForAChatThatIsNotInUse(t *testing.T) {
	var locks chatLocks
	for i := range 100 {
		hosttest.Must(locks.Lock(t.Context(), strconv.Itoa(i)))()
	}
	if len(locks.chats) > 0 {
		t.Errorf("%d locks are left", len(locks.chats))
	}
}

func TestRequestsDuringARunMakeOneMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runs := make(chan string, 10)
		jobs := newChatJobs(func(_ context.Context, chat string) {
			time.Sleep(time.Second)
			runs <- chat
		})
		for _, chat := range []string{"busy", "busy", "quiet", "busy"} {
			jobs.Request(chat)
		}
		if err := jobs.Stop(t.Context()); err != nil {
			t.Fatal(err)
		}
		jobs.Request("late")
		time.Sleep(time.Minute)
		close(runs)
		var got []string
		for chat := range runs {
			got = append(got, chat)
		}
		if slices.Sort(got); !slices.Equal(got, []string{"busy", "busy", "quiet"}) || len(jobs.again) > 0 {
			t.Errorf("ran %v, and remembers %v", got, jobs.again)
		}
	})
}

func TestStopCancelsARunThatOutlastsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		jobs := newChatJobs(func(ctx context.Context, _ string) { <-ctx.Done() })
		jobs.Request("c")
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		// The test also fails if the run is left blocked.
		if err := jobs.Stop(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}
