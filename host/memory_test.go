package host

import (
	"testing"

	"github.com/chatplan/chatplan/host/internal/hosttest"
)

func TestTheMemoryStoreReadsNamedRecordsAndKeys(t *testing.T) {
	hosttest.CheckSelective(t, &memoryStore{chats: map[string]map[string][]byte{}})
}
