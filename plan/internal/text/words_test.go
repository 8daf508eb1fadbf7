package text

import (
	"strings"
	"testing"
)

func TestEveryAliasOfAStatusCanBeReached(t *testing.T) {
	for alias, status := range statuses {
		if got := Status(" _" + strings.ToUpper(alias)); got != status {
			t.Errorf("%s in capitals means %q, want %s", alias, got, status)
		}
	}
}

func TestALineThatOnlyGivesAStatus(t *testing.T) {
	for line, want := range map[string]bool{
		"Status: complete": true, "STATUS : In Progress.": true, "📊 Status: ⏸️ not started": true, "Estado: en progreso": true,
		"Status: ✅": true, "Status: done (2026-01-02)": true, "Status: 100% complete": true, "Status: Planned": true,

		"Status": false, "Status:": false, "Status: 404": false, "Status page: done": false, "Deploy: done": false,
		"Status: complete the report": false, "Status: done (but for the lid)": false, "Status: 重新设计页面": false,
	} {
		if IsOnlyStatus(line) != want {
			t.Errorf("for %q, want %v", line, want)
		}
	}
}
