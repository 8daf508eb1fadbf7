package agent

import (
	"reflect"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan/internal/record"
)

func TestEveryAliasOfAKeyCanBeReached(t *testing.T) {
	for alias, key := range keys {
		if got := keys.Meaning(" _" + strings.ToUpper(alias)); got != key {
			t.Errorf("%s in capitals means %q, want %s", alias, got, key)
		}
	}
}

func TestEveryToolsExampleIsACallThatNeedsNoMending(t *testing.T) {
	for _, name := range []string{"todo_list", "todo_add", "todo_update", "todo_remove", "todo_write"} {
		_, examples := toolNamed(name)
		for example := range strings.SplitSeq(examples, " or ") {
			result, refusal := sample(t).try(name, strings.Replace(example, "<id>", "a", 1))
			if refusal != nil || strings.Contains(hints(result), record.HintRepaired) {
				t.Errorf("%s with %s gave %q, %v", name, example, hints(result), refusal)
			}
		}
	}
}

func TestMendedInputIsTheSameOutlineAsCleanInput(t *testing.T) {
	want := []*statedGroup{{"G", []*record.Op{{Title: "A"}, {Title: "B", Status: record.Done}}}}
	for written, mended := range map[string]bool{
		`{"groups":[{"title":"G","todos":[{"title":"A"},{"title":"B","status":"done"}]}]}`:                   false,
		`[{"title":"G","todos":[{"title":"A"}]},{"title":"g","todos":[null,{"title":"B","status":"done"}]}]`: true,
		`{"Grupo":"G","pasos":["A",{"Título":"B","estado":"Hecho"}]}`:                                        true,
		`{"groups":{"title":"G","todos":"[\"A\",{\"title\":\"B\",\"status\":\"done\"}]"}}`:                   true,
	} {
		in := &input{}
		if got, _ := in.outline(in.arguments(written)); in.refusal != nil || in.repaired != mended || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %+v, with %+v", written, got, in)
		}
	}
}

func TestATitleWithBracesIsNotTakenForJSON(t *testing.T) {
	for written, want := range map[string]bool{
		`{"title":"A"}`: true, `{'title': 'A'}`: true, `{title: A}`: true, `{`: true, "```json": true,
		`{name} is missing`: false, `[urgent] Call`: false, `"Quoted" title`: false, ``: false,
	} {
		if looksEncoded(written, "{") != want {
			t.Errorf("for %s, want %v", written, want)
		}
	}
}
