// Package conformance checks that every host of the engine behaves alike. It runs tests/engine/scenarios
// against a host, and makes random requests to replay on one.
package conformance

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"go.yaml.in/yaml/v3"
)

// Call is one step of a scenario.
type Call struct {
	// By is "agent", "user", "steer" or "host", and Name is a tool or a method.
	By, Name, CallID string
	// As is the named agent that calls, if any.
	As string
	// Args is JSON, or the text that the scenario gave.
	Args string
}

// Arguments are those of any call but a tool's.
type Arguments struct {
	ID, Before, After, Key, Text, URL, To string
	Review, Turn                          bool
	plan.Edit
}

// Arguments reads Args.
func (c Call) Arguments() (args Arguments) {
	_ = json.Unmarshal([]byte(c.Args), &args) // A call with none leaves them empty.
	return args
}

// Driver is one empty plan on the host under test.
type Driver interface {
	// Run makes any call but "brief".
	Run(Call) plan.Result
	Brief(Call) plan.Brief
	Snapshot() plan.Snapshot
}

type scenario struct {
	Name  string
	Steps []step
}

type step struct {
	Agent, User, Steer, Host, As string
	Args                         any
	CallID                       string `yaml:"callId"`
	Error                        string
	Hints, Says, Omits           []string
	NoHints                      []string `yaml:"noHints"`
	InOrder                      []string `yaml:"inOrder"`
	Is                           map[string]any
	Keeps                        []string
	Plan                         *string
}

// RunScenarios runs every scenario as a subtest. The caller's package must be a folder of tests/engine.
func RunScenarios(t *testing.T, open func(*testing.T) Driver) {
	files, _ := filepath.Glob("../scenarios/*.yaml")
	if len(files) == 0 {
		t.Fatal("found no scenarios")
	}
	for _, file := range files {
		for _, s := range load(t, file) {
			t.Run(s.Name, func(t *testing.T) {
				r := run{T: t, driver: open(t), ids: map[string]string{}}
				for i, step := range s.Steps {
					if r.step(step); t.Failed() {
						t.Fatalf("in %s, step %d", filepath.Base(file), i+1)
					}
				}
			})
		}
	}
}

func load(t *testing.T, file string) (scenarios []scenario) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&scenarios); err != nil {
		t.Fatalf("%s: %v", file, err)
	}
	return scenarios
}

type run struct {
	*testing.T
	driver Driver
	// ids holds the id that each title last had.
	ids map[string]string
}

func (r run) step(s step) {
	before := r.driver.Snapshot()
	var result plan.Result
	var answer any = &result
	if s.Host == "brief" {
		brief := r.driver.Brief(r.call(s))
		result, answer = plan.Result{OK: true, Text: brief.Text}, brief
	} else {
		result = r.driver.Run(r.call(s))
	}
	after := r.driver.Snapshot()

	now := idsByTitle(after)
	for _, title := range s.Keeps {
		if now[title] == "" || now[title] != r.ids[title] {
			r.Errorf("%q has the id %q, and had %q", title, now[title], r.ids[title])
		}
	}
	for title, id := range now {
		r.ids[title] = id
	}
	r.checkResult(s, result)
	r.checkText(s, result.Text)
	if s.Is != nil && !holds(generic(answer), generic(r.resolve(s.Is))) {
		r.Errorf("%v lacks %v", generic(answer), s.Is)
	}
	if s.Error != "" && !reflect.DeepEqual(before, after) {
		r.Errorf("a refusal changed the plan to\n%s", Outline(after))
	}
	if s.Plan != nil && Outline(after) != strings.TrimRight(*s.Plan, "\n") {
		r.Errorf("the plan is\n%s\nand should be\n%s", Outline(after), *s.Plan)
	}
}

func (r run) call(s step) Call {
	call := Call{By: "agent", Name: s.Agent + s.User + s.Steer + s.Host, CallID: s.CallID, As: s.As}
	switch {
	case s.User != "":
		call.By = "user"
	case s.Steer != "":
		call.By = "steer"
	case s.Host != "":
		call.By = "host"
	}
	if text, isText := s.Args.(string); isText {
		call.Args = text
	} else if s.Args != nil {
		call.Args = encode(r.resolve(s.Args))
	}
	return call
}

func (r run) checkResult(s step, result plan.Result) {
	code := ""
	if result.Error != nil {
		code = result.Error.Code
	}
	if code != s.Error || result.OK != (code == "") {
		r.Errorf("the refusal is %q and should be %q: %s", code, s.Error, result.Text)
	}
	for _, want := range slices.Concat(s.Hints, s.NoHints) {
		code, title, named := strings.Cut(want, " ")
		given := slices.ContainsFunc(result.Hints, func(hint plan.Hint) bool {
			return hint.Code == code && (!named || hint.ID == r.resolve(title))
		})
		if given != slices.Contains(s.Hints, want) {
			r.Errorf("the hint %q given: %v, in %v", want, given, result.Hints)
		}
	}
}

func (r run) checkText(s step, text string) {
	for _, piece := range slices.Concat(s.Says, s.Omits) {
		if said := strings.Contains(text, r.id(piece)); said != slices.Contains(s.Says, piece) {
			r.Errorf("%q said: %v, in\n%s", piece, said, text)
		}
	}
	rest := text
	for _, piece := range s.InOrder {
		var found bool
		if _, rest, found = strings.Cut(rest, r.id(piece)); !found {
			r.Errorf("%q is missing or out of order in\n%s", piece, text)
		}
	}
}

// id replaces "@Title" and leaves other text alone.
func (r run) id(text string) string {
	title, isReference := strings.CutPrefix(text, "@")
	if !isReference {
		return text
	}
	if r.ids[title] == "" {
		r.Errorf("nothing was ever titled %q", title)
	}
	return r.ids[title]
}

func (r run) resolve(value any) any {
	switch value := value.(type) {
	case string:
		return r.id(value)
	case []any:
		list := make([]any, len(value))
		for i, element := range value {
			list[i] = r.resolve(element)
		}
		return list
	case map[string]any:
		object := map[string]any{}
		for name, member := range value {
			object[name] = r.resolve(member)
		}
		return object
	}
	return value
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func generic(value any) (decoded any) {
	_ = json.Unmarshal([]byte(encode(value)), &decoded) // It was just encoded.
	return decoded
}

// holds reports whether have has all of want's members, at any depth.
func holds(have, want any) bool {
	wanted, isObject := want.(map[string]any)
	if !isObject {
		return reflect.DeepEqual(have, want)
	}
	had, _ := have.(map[string]any)
	for name, member := range wanted {
		if !holds(had[name], member) {
			return false
		}
	}
	return true
}
