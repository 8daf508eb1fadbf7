package host_test

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/store"
	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/turn"
)

var (
	layingOut = turn.Call{Name: "todo_write", Args: `{"title":"Ship","todos":[{"title":"Test","status":"in_progress"},"Deploy"]}`}
	deploying = turn.Call{Name: "deploy", Args: "{}"}
)

// flakyStore counts its saves, and fails them while it is down.
type flakyStore struct {
	store.Store
	saves atomic.Int32
	down  atomic.Bool
}

func (s *flakyStore) Save(ctx context.Context, chat string, change store.Change) error {
	if s.down.Load() {
		return errors.New(`no password for "app_prod"`)
	}
	s.saves.Add(1)
	return s.Store.Save(ctx, chat, change)
}

func TestRunTurnRemindsAndStoresAtMostTwoChangesAResponse(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		counting := &flakyStore{Store: openFile(t, filepath.Join(t.TempDir(), "plans.db"))}
		chat := get(open(t, host.Options{Store: counting}), "chat")
		responses := [][]turn.Call{{deploying, layingOut, {Name: "todo_list"}, deploying}, {{Name: "nosuch"}}, nil, nil}
		var runs atomic.Int32
		var heard []string
		tools := map[string]host.Tool{"deploy": func(context.Context, string) (string, error) {
			runs.Add(1)
			return "", errors.New("no network")
		}}
		asked := 0
		err := chat.RunTurn(t.Context(), host.TurnOptions{Key: "m1"}, tools, func(_ context.Context, step *host.Step) (string, error) {
			heard = append(heard, step.Notes...)
			for _, answer := range step.Run(responses[asked]) {
				heard = append(heard, answer.Text)
			}
			asked++
			return "Done.", nil
		})
		if err != nil || asked != 4 || runs.Load() != 2 || counting.saves.Load() != 1+2*4 {
			t.Fatalf("%d requests, %d runs and %d saves: %v", asked, runs.Load(), counting.saves.Load(), err)
		}
		for i, want := range []string{"no network", "The plan is now", "Test", "no network", "no tool named", "Plan reminder"} {
			if !strings.Contains(heard[i], want) {
				t.Errorf("text %d is %q, want %q", i, heard[i], want)
			}
		}
	})
}

func TestAStoresFailureStopsWorkAndReachesTheModelAsACode(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		flaky := &flakyStore{Store: openFile(t, filepath.Join(t.TempDir(), "plans.db"))}
		running, err := get(open(t, host.Options{Store: flaky}), "chat").StartTurn(t.Context(), host.TurnOptions{Key: "m1"})
		if err != nil {
			t.Fatal(err)
		}
		defer running.Close()
		flaky.down.Store(true)
		answers, err := running.Apply([]turn.Call{layingOut, deploying})
		for _, answer := range answers {
			if answer.Run || !strings.Contains(answer.Text, "(unavailable)") || strings.Contains(answer.Text, "app_prod") {
				t.Errorf("a call got %+v", answer)
			}
		}
		if len(answers) != 2 || err == nil || !strings.Contains(err.Error(), "app_prod") {
			t.Errorf("the program got %d answers and the error %v", len(answers), err)
		}
	})
}

func TestAPausedAgentKeepsItsStepUntilItsResumedTurnCloses(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		chat := get(open(t, host.Options{}), "chat")
		scout, _ := chat.Agent("Scout")
		status := func() string {
			snapshot, _ := chat.Snapshot(t.Context())
			return string(snapshot.Groups[0].Todos[0].Status)
		}
		first, err := scout.StartTurn(t.Context(), host.TurnOptions{})
		if err != nil {
			t.Fatal(err)
		}
		_, err = first.Apply([]turn.Call{layingOut})
		if err := errors.Join(err, first.Pause(), first.Close()); err != nil || status() != "in_progress" {
			t.Fatalf("after a pause the step is %s: %v", status(), err)
		}
		if _, err := first.Notes(); !errors.Is(err, host.ErrTurnEnded) {
			t.Errorf("the paused turn gave %v", err)
		}

		stopped, stop := context.WithCancel(t.Context())
		second, err := scout.StartTurn(stopped, host.TurnOptions{Resume: true})
		if stop(); err != nil || second.Close() != nil || status() != "pending" {
			t.Errorf("after Stop the step is %s: %v", status(), err)
		}
	})
}

func TestRunTurnRecordsRunsAndAsksTheCheckWithNoFurtherSaves(t *testing.T) {
	onBothEngines(t, func(t *testing.T, open opener) {
		counting := &flakyStore{Store: openFile(t, filepath.Join(t.TempDir(), "plans.db"))}
		chat := get(open(t, host.Options{Store: counting}), "chat")
		finishing := turn.Call{Name: "todo_write", Args: `{"title":"Ship","todos":["[x] Test"]}`}
		responses := [][]turn.Call{{layingOut, deploying, {Name: "nosuch"}}, {finishing, deploying}, {finishing}, {finishing}, {finishing}, nil}
		failures := []error{errors.New("no network"), nil}
		tools := map[string]host.Tool{"deploy": func(context.Context, string) (_ string, err error) {
			err, failures = failures[0], failures[1:]
			return "", err
		}}
		checks := 0
		check := func(_ context.Context, item plan.Item) (host.Verdict, error) {
			switch checks++; checks {
			case 1:
				return host.Verdict{Passed: true}, errors.New(`no password for "app_prod"`)
			case 2:
				return host.Verdict{Refusal: item.Title + " is red." + strings.Repeat(" More.", plan.MaxCall)}, nil
			}
			return host.Verdict{Passed: true}, nil
		}
		var heard []string
		err := chat.RunTurn(t.Context(), host.TurnOptions{Key: "m1", Check: check}, tools, func(_ context.Context, step *host.Step) (string, error) {
			if answers := step.Run(responses[0]); len(answers) > 0 {
				heard = append(heard, answers[0].Text)
			}
			responses = responses[1:]
			return "Done.", nil
		})
		if saves := counting.saves.Load(); err != nil || saves > 1+2*6 {
			t.Fatalf("%d saves: %v", saves, err)
		}
		for i, want := range []string{"The plan is now", "its last call, of deploy, failed", "could not be run", "Test is red.", "1/1 done"} {
			if !strings.Contains(heard[i], want) || strings.Contains(heard[i], "app_prod") {
				t.Errorf("text %d is %.200q, want %q", i, heard[i], want)
			}
		}
		snapshot, _ := chat.Snapshot(t.Context())
		step := snapshot.Groups[0].Todos[0]
		if !step.Checked || !slices.Equal(step.Work.All(), []plan.ToolUse{{Tool: "deploy", Runs: 2, Failures: 1}}) {
			t.Errorf("the step is %+v", step)
		}
		if dropped, err := chat.Dropped(t.Context()); err != nil || len(dropped) != 1 || dropped[0].Title != "Deploy" {
			t.Errorf("these are dropped: %+v, %v", dropped, err)
		}
	})
}
