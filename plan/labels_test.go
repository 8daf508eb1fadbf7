package plan_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// labelsInSource gives the lines that each label is on, tests aside.
func labelsInSource(t *testing.T, label *regexp.Regexp) map[string][]string {
	t.Helper()
	places := map[string][]string{}
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for i, line := range strings.Split(string(source), "\n") {
			for _, found := range label.FindAllString(line, -1) {
				places[found] = append(places[found], fmt.Sprintf("%s:%d", path, i+1))
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return places
}

func TestARulesLabelFindsTheOnePlaceThatEnforcesIt(t *testing.T) {
	rulebook, err := os.ReadFile("../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	rules := regexp.MustCompile(`(?m)^- \*\*([A-Z]\d+)\*\* `).FindAllStringSubmatch(string(rulebook), -1)
	if len(rules) == 0 {
		t.Fatal("docs/rules.md has no labelled rules")
	}
	places := labelsInSource(t, regexp.MustCompile(`\b[A-Z]\d\d?\b`))
	for _, rule := range rules {
		label := rule[1]
		if len(places[label]) != 1 {
			t.Errorf("%s must be named in one comment, where it is enforced. It is in %q", label, places[label])
		}
		delete(places, label)
	}
	for label, where := range places {
		t.Errorf("%s, in %q, is no rule of docs/rules.md", label, where)
	}
}
