// Package webhook tells the operator's own server that a user has edited a plan. It signs as Standard
// Webhooks says, and as the Worker does.
package webhook

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	// minKey is 24 bytes, in characters of base64.
	minKey     = 32
	tryTimeout = 5 * time.Second
	// maxConnections keeps a receiver that hangs from using up this server's files.
	maxConnections = 64
)

// pauses come before the second try and the third.
var pauses = []time.Duration{time.Second, 4 * time.Second}

// Sender is safe for concurrent use.
type Sender struct {
	address string
	signer  *standardwebhooks.Webhook
	log     *slog.Logger
	client  *http.Client
}

// New checks both settings. No error repeats them, since an address can hold a secret too.
func New(address, secret string, log *slog.Logger) (*Sender, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
		return nil, errors.New("CHATPLAN_WEBHOOK_URL must be an http or https address")
	}
	encoded, prefixed := strings.CutPrefix(secret, "whsec_")
	signer, err := standardwebhooks.NewWebhook(secret)
	if !prefixed || err != nil || len(strings.TrimRight(encoded, "=")) < minKey {
		return nil, errors.New("CHATPLAN_WEBHOOK_SECRET must be whsec_ and then at least 24 bytes in base64")
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxConnsPerHost = maxConnections
	return &Sender{address: address, signer: signer, log: log, client: &http.Client{
		Transport: transport,
		Timeout:   tryTimeout,
		// The event goes to the operator's address and nowhere else.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

type event struct {
	Type      string            `json:"type"`
	Timestamp string            `json:"timestamp"`
	Data      map[string]string `json:"data"`
}

// Announce says that a chat's plan was edited. A failure is only logged.
func (s *Sender) Announce(ctx context.Context, chat string) {
	if err := s.send(ctx, chat); err != nil {
		s.log.Error("webhook failed", "chat", chat, "cause", err.Error())
	}
}

// send tries three times, under one id, and gives the last failure.
func (s *Sender) send(ctx context.Context, chat string) error {
	id := "msg_" + rand.Text()
	body, err := json.Marshal(event{"plan.edited", time.Now().UTC().Format(time.RFC3339), map[string]string{"chat": chat}})
	if err != nil {
		return err
	}
	for tries := 0; ; tries++ {
		if err = s.try(ctx, id, body); err == nil || tries == len(pauses) {
			return err
		}
		select {
		case <-time.After(pauses[tries]):
		case <-ctx.Done():
			return err
		}
	}
}

func (s *Sender) try(ctx context.Context, id string, body []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	now := time.Now()
	signature, err := s.signer.Sign(id, now, body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(standardwebhooks.HeaderWebhookID, id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	response, err := s.client.Do(request)
	if err != nil {
		return errors.Unwrap(err) // The wrapper holds the address.
	}
	_ = response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the receiver answered %d", response.StatusCode)
	}
	return nil
}
