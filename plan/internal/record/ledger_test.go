package record

import (
	"slices"
	"strings"
	"testing"
)

// book is a ledger with two tables, as the layers above would make them.
type book struct {
	*Ledger
	nodes  *Table[*Node]
	untold *Table[*Earlier]
}

func newBook() *book {
	b := &book{Ledger: NewLedger()}
	b.nodes = NewTable(b.Ledger, Nodes, func() *Node { return &Node{} })
	b.nodes.Same = Same
	b.untold = NewTable(b.Ledger, Untold, func() *Earlier { return &Earlier{} })
	return b
}

func open(t *testing.T, values ...string) *book {
	t.Helper()
	b := newBook()
	nodes, refusal := b.Load(values, nil)
	if refusal != nil {
		t.Fatal(refusal)
	}
	for _, n := range nodes {
		b.nodes.Fill(n.ID, n)
	}
	return b
}

func (b *book) run(command func()) Writes {
	b.Begin(Request{Seed: "seed"})
	command()
	return b.Commit(func() {})
}

func (b *book) retitleA(title string) {
	n := b.nodes.Rows["a"].Copy()
	n.Title = title
	b.nodes.Set("a", n)
}

func keys(w Writes) string {
	var all []string
	for _, put := range w.Put {
		all = append(all, put.Key)
	}
	for _, key := range w.Delete {
		all = append(all, "-"+key)
	}
	return strings.Join(all, " ")
}

const (
	storedHead   = `{"key":"head","format":3,"stamp":"s1","records":3,"revision":7,"lastId":9,"calls":2}`
	storedA      = `{"key":"node/a","kind":"group","id":"a","rank":"a0","title":"A"}`
	storedB      = `{"key":"node/b","kind":"group","id":"b","rank":"a0","title":"B"}`
	storedUntold = `{"key":"untold/c"}`
)

func with(record, members string) string {
	return strings.TrimSuffix(record, "}") + "," + members + "}"
}

func TestACommandWritesOnlyItsNetEffect(t *testing.T) {
	for name, test := range map[string]struct {
		command func(*book)
		want    string
	}{
		"nothing":         {func(*book) {}, ""},
		"a change":        {func(b *book) { b.retitleA("X"); b.retitleA("Y") }, "head node/a"},
		"there and back":  {func(b *book) { b.retitleA("X"); b.retitleA("A") }, ""},
		"made and gone":   {func(b *book) { b.untold.Set("d", &Earlier{}); b.untold.Set("d", nil) }, ""},
		"the head alone":  {func(b *book) { b.Head.Calls++ }, "head"},
		"wiping the plan": {(*book).Wipe, "head -node/a -node/b -untold/c"},
	} {
		b := open(t, storedHead, storedA, storedB, storedUntold)
		got := keys(b.run(func() { test.command(b) }))
		if restamped := b.Head.Stamp != "s1"; got != test.want || restamped != (got != "") || b.Head.Records != b.Count() {
			t.Errorf("%s wrote %q, want %q; the head is %+v", name, got, test.want, b.Head)
		}
	}
}

func TestARollbackKeepsWhatCameBeforeItsSavepoint(t *testing.T) {
	b := open(t, storedHead, storedA, storedB, storedUntold)
	indexed := map[string]*Node{}
	b.nodes.Index = func(id string, _, now *Node) { indexed[id] = now }
	w := b.run(func() {
		b.retitleA("Kept")
		savepoint := b.Savepoint()
		b.retitleA("Lost")
		b.Wipe()
		b.Rollback(savepoint)
	})
	if keys(w) != "head node/a" || b.Head.Calls != 2 || indexed["a"].Title != "Kept" || indexed["b"] == nil {
		t.Errorf("wrote %v, and the index has %v", w, indexed)
	}
}

func TestUnknownMembersOutliveTheNextWrite(t *testing.T) {
	const later = `"colour":{"rgb":[1,2,3]},"shy":false`
	b := open(t, with(storedHead, later), with(storedA, later))
	w := b.run(func() { b.retitleA("X") })
	if keys(w) != "head node/a" {
		t.Fatalf("wrote %v", w)
	}
	for _, put := range w.Put {
		if !strings.HasSuffix(put.Value, ","+later+"}") || strings.Count(put.Value, `"key"`) != 1 {
			t.Errorf("wrote %s", put.Value)
		}
	}
}

func TestLoadingNamesWhatItCannotRead(t *testing.T) {
	for cause, values := range map[string][]string{
		"outdated: format 99":          {`{"key":"of a later release"}`, `{"key":"head","format":99}`},
		"damaged: its head is missing": {storedA},
		"damaged: format must be":      {`{"key":"head","stamp":"s1"}`},
		"damaged: title must be":       {storedHead, strings.Replace(storedA, `"A"`, `7`, 1)},
		"damaged: node/z":              {storedHead, strings.Replace(storedA, "node/a", "node/z", 1)},
		"damaged: other/a":             {storedHead, `{"key":"other/a"}`},
		"damaged: cannot be read":      {storedHead, storedA[:20]},
	} {
		code, words, _ := strings.Cut(cause, ": ")
		if _, refusal := newBook().Load(values, nil); refusal == nil || refusal.Code != code || !strings.Contains(refusal.Message, words) {
			t.Errorf("got %v, want %s", refusal, cause)
		}
	}
}

func TestIDsAreValidAndDoNotRepeatAfterAWipe(t *testing.T) {
	b := newBook()
	var ids []string
	for range 1000 {
		b.run(func() { ids = append(ids, b.NextID()); b.Wipe() })
	}
	slices.Sort(ids)
	if n := len(slices.Compact(slices.DeleteFunc(ids, func(id string) bool { return len(id) != 6 || !ValidID(id) }))); n != 1000 {
		t.Errorf("only %d of 1000 ids are valid and new", n)
	}
}
