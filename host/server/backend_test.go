package server

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/store"
)

func TestStoresFailuresAreToldApart(t *testing.T) {
	for cause, code := range map[error]string{
		store.ErrFull: protocol.Quota, store.ErrCorrupt: protocol.Damaged, errors.New("other"): protocol.Unavailable,
	} {
		if got := explain(fmt.Errorf("%w: /srv/private", cause)); got.Code != code || strings.Contains(got.Message, "private") {
			t.Errorf("%v gave %v", cause, got)
		}
	}
}
