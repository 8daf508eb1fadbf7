package webhook

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chatplan/chatplan/host/internal/hosttest"
)

const secret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"

func TestBadSettingsAreNamedAndNotRepeated(t *testing.T) {
	for _, c := range []struct{ address, secret, says string }{
		{"", secret, "URL"},
		{"file:///PRIVATE", secret, "URL"},
		{"127.0.0.1:1/PRIVATE", secret, "URL"},
		{"http://127.0.0.1/", "", "SECRET"},
		{"http://127.0.0.1/", "whsec_PRIVATE0", "SECRET"},
		{"http://127.0.0.1/", strings.Repeat("PRIVATE0", 8), "SECRET"},
	} {
		if _, err := New(c.address, c.secret, nil); err == nil || !strings.Contains(err.Error(), c.says) || strings.Contains(err.Error(), "PRIVATE") {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

// receiver stands in for the network, and answers with its statuses in turn.
type receiver struct {
	statuses []int
	requests []*http.Request
}

func (r *receiver) RoundTrip(request *http.Request) (*http.Response, error) {
	status := r.statuses[len(r.requests)]
	r.requests = append(r.requests, request)
	header := http.Header{"Location": {"http://127.0.0.1/elsewhere"}}
	return &http.Response{StatusCode: status, Header: header, Body: io.NopCloser(strings.NewReader(""))}, nil
}

func TestThreeTriesUnderOneIDAndNoRedirect(t *testing.T) {
	for _, last := range []int{http.StatusNoContent, http.StatusFound} {
		synctest.Test(t, func(t *testing.T) {
			s, r := hosttest.Must(New("http://127.0.0.1/hook", secret, nil)), &receiver{statuses: []int{307, 500, last}}
			s.client.Transport = r
			began := time.Now()
			err := s.send(t.Context(), "c")
			if (err == nil) != (last == http.StatusNoContent) || len(r.requests) != 3 || time.Since(began) != 5*time.Second {
				t.Fatalf("got %v after %d tries and %v", err, len(r.requests), time.Since(began))
			}
			for _, request := range r.requests {
				if request.URL.Path != "/hook" || request.Header.Get("Webhook-Id") != r.requests[0].Header.Get("Webhook-Id") {
					t.Errorf("sent %v to %s", request.Header, request.URL)
				}
			}
		})
	}
}
