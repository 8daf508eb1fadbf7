package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/host/internal/hosttest"
)

func withSecret(secret string) func(string) string {
	return func(name string) string { return map[string]string{"CHATPLAN_SECRET": secret}[name] }
}

func TestMistakesAreExplained(t *testing.T) {
	for _, c := range []struct {
		secret, args, says string
		exitCode           int
	}{
		{secret, "", "Usage", 2},
		{secret, "dance", "Usage", 2},
		{secret, "serve", "--data is required", 2},
		{secret, "serve --data unused --database unused", "cannot go together", 2},
		{secret, "serve --database mysql://root:PRIVATE@db", "--database must be", 1},
		{secret, "serve --data unused --mcp-origins https://app.example/", "not an origin", 1},
		{secret, "serve --port 1", "-port", 2},
		{secret, "serve --help", "-addr", 0},
		{"short", "serve --data unused", "CHATPLAN_SECRET", 1},
		{"", "token --chat c", "CHATPLAN_SECRET", 1},
		{"", "assets", "chatplan assets DIR", 2},
		{"", "assets one two", "chatplan assets DIR", 2},
		{"", "assets --to one", "-to", 2},
		{"", "assets --help", "chatplan assets DIR", 0},
		{"", "assets main.go", "main.go", 1},
		{secret, "token", "--chat is required", 2},
		{secret, "token --chat ..", "chat id", 1},
		{secret, "token --chat c --roles agent user", `"user"`, 2},
		{secret, "token --chat c --roles admin", `"admin"`, 1},
		{secret, "token --chat c --ttl -1h", "--ttl", 1},
	} {
		var stdout, stderr strings.Builder
		exitCode := process{withSecret(c.secret), &stdout, &stderr}.run(t.Context(), strings.Fields(c.args))
		if exitCode != c.exitCode || !strings.Contains(stderr.String(), c.says) || strings.Contains(stderr.String(), "PRIVATE") || stdout.Len() > 0 {
			t.Errorf("%q gave %d: %s%s", c.args, exitCode, &stdout, &stderr)
		}
	}
}

func TestServeTakesATokenThatWasSignedHere(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	log, stderr := io.Pipe()
	exited := make(chan int)
	go func() {
		exited <- process{withSecret(secret), io.Discard, stderr}.run(ctx,
			[]string{"serve", "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--cache", hosttest.CacheDir()})
	}()
	var listening struct{ Msg, Addr string }
	line := hosttest.Must(bufio.NewReader(log).ReadBytes('\n'))
	if err := json.Unmarshal(line, &listening); err != nil || listening.Msg != "listening" {
		t.Fatalf("got %s", line)
	}
	_ = log.Close()

	var signed strings.Builder
	process{withSecret(secret), &signed, io.Discard}.run(ctx, []string{"token", "--chat", "c", "--roles", "read, user,steer"})
	for path, status := range map[string]int{"user/add": 200, "brief": 403} {
		request := hosttest.Must(http.NewRequestWithContext(ctx, http.MethodPost, "http://"+listening.Addr+"/v1/chats/c/"+path, nil))
		request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(signed.String()))
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if _ = response.Body.Close(); response.StatusCode != status {
			t.Errorf("%s gave %d", path, response.StatusCode)
		}
	}
	stop()
	if exitCode := <-exited; exitCode != 0 {
		t.Errorf("exit code %d", exitCode)
	}
}
