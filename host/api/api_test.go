package api

import (
	"strings"
	"testing"
)

func TestShortSecretIsRefused(t *testing.T) {
	if _, err := New(strings.Repeat("s", 31), nil); err == nil {
		t.Error("31 bytes were accepted")
	}
	if _, err := New(strings.Repeat("s", 32), nil); err != nil {
		t.Error(err)
	}
}
