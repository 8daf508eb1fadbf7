package chats

import (
	"strconv"
	"testing"
)

func TestNothingGrowsWithTheNumberOfChats(t *testing.T) {
	var r runner
	for i := range 3 * maxHeads {
		for _, chat := range []string{strconv.Itoa(i), "busy"} {
			if head := r.heads.take(chat); chat == "busy" && i > 0 && head == nil {
				t.Fatalf("a chat in use was forgotten after %d others", i)
			}
			r.heads.keep(chat, []byte("head"))
		}
	}
	if heads := len(r.heads.recent) + len(r.heads.older); heads > maxHeads {
		t.Errorf("%d heads are left", heads)
	}
}
