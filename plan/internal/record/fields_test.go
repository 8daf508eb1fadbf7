package record

import (
	"reflect"
	"strings"
	"testing"
)

// A field without a row would compile, and then be lost by every write.
func TestEveryFieldOfContentHasOneRow(t *testing.T) {
	var blank Content
	fields := reflect.VisibleFields(reflect.TypeOf(blank))
	if len(fields) != len(Fields) {
		t.Errorf("Content has %d fields, and Fields has %d rows", len(fields), len(Fields))
	}
	for _, field := range fields {
		var filled, copied Content
		if value := reflect.ValueOf(&filled).Elem().FieldByIndex(field.Index); value.Kind() == reflect.Bool {
			value.SetBool(true)
		} else {
			value.SetString("x")
		}
		var rows []string
		for _, row := range Fields {
			if row.Differs(&blank, &filled) {
				rows = append(rows, row.Name)
				row.Copy(&copied, &filled)
			}
		}
		if len(rows) != 1 || !strings.EqualFold(rows[0], field.Name) || copied != filled {
			t.Errorf("Content.%s needs one row of that name in Fields, and has %q", field.Name, rows)
		}
	}
}

func TestEveryRowAgreesWithItself(t *testing.T) {
	for _, row := range Fields {
		if isFlag := row.Form == FlagForm; isFlag != (row.flag != nil) || isFlag == (row.text != nil) {
			t.Errorf("%s must have flag if its form is FlagForm, and else text", row.Name)
		}
	}
}

func TestAFieldsOwnerFollowsFromItsWriterAndTheNode(t *testing.T) {
	for writer, want := range map[Writer][2]Actor{
		ByMakerUntilPinned: {Agent, User}, BySteering: {Steer, Steer}, ByEither: {"", ""}, ByMaker: {Agent, User}, ByAgent: {Agent, Agent}, ByUser: {User, User},
	} {
		field := Field{Writer: writer}
		if got := [2]Actor{field.Owner(&Node{Kind: Step}), field.Owner(&Node{Kind: Own})}; got != want {
			t.Errorf("with writer %d, a step's and a user's item's belong to %q, want %q", writer, got, want)
		}
	}
}

func TestTitlesAndNotesAreCheckedTidiedAndCounted(t *testing.T) {
	for _, row := range Fields {
		limit, isText := map[Form]int{TitleForm: MaxTitle, NoteForm: MaxNote}[row.Form]
		if !isText {
			continue
		}
		content := Content{Title: "Title", Status: Pending}
		*row.text(&content) = ""
		others := content.TextSize()
		*row.text(&content) = " é\n"
		if refusal := content.CheckTexts(); refusal == nil || refusal.Code != CodeInvalid {
			t.Errorf("an untidy %s gave %v", row.Name, refusal)
		}
		content.Tidy()
		if content.CheckTexts() != nil || content.TextSize() != others+len("é") {
			t.Errorf("with %s tidied, %+v has size %d", row.Name, content, content.TextSize())
		}
		*row.text(&content) = strings.Repeat("é", limit+1)
		if refusal := content.CheckTexts(); refusal == nil || refusal.Code != CodeLimit {
			t.Errorf("a long %s gave %v", row.Name, refusal)
		}
	}
}
