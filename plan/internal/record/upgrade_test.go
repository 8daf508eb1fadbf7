package record

import (
	"strings"
	"testing"
)

const (
	packedHead = `{"key":"head","format":2,"stamp":"s1","records":3,"born":5,"approved":" a b ","concerns":" a/x ",` +
		`"repeatable":" a k1=a,b ","epoch":"_e1","roles":"user steer","former":"e0","deletedAt":9,"buried":" e7  e8","founder":"c1"}`
	packedGroup  = `{"key":"node/a","kind":"group","id":"a","rank":"a0","title":"C","pinned":true,"former":"A one\nB two","repeats":"b NO c"}`
	packedUntold = `{"key":"untold/a","node":{"kind":"group","id":"a","rank":"a0","title":"B two","former":"A one"}}`
)

func TestAnOlderFormatIsStoredAnewByItsFirstWrite(t *testing.T) {
	b := open(t, packedGroup, storedB, packedUntold, packedHead)
	if w := b.run(func() {}); keys(w) != "" {
		t.Errorf("a read wrote %v", w)
	}

	var written []string
	for _, put := range b.run(func() { b.retitleA("X") }).Put {
		written = append(written, strings.Replace(put.Value, b.Head.Stamp, "s2", 1))
	}
	want := []string{
		`{"key":"head","format":3,"stamp":"s2","records":3,"approved":["a","b"],"concerns":["a/x"],"removed":["a"],` +
			`"epoch":"e1","roles":["user","steer"],"former":["e0"],"deleted":["e7","e8"],"founder":["c1"]}`,
		`{"key":"node/a","kind":"group","id":"a","rank":"a0","title":"X","pinned":true,"former":["A one","B two"],"replaces":["b","c"]}`,
		storedB,
		`{"key":"untold/a","node":{"kind":"group","id":"a","rank":"a0","title":"B two","former":["A one"]}}`,
	}
	if got, want := strings.Join(written, "\n"), strings.Join(want, "\n"); got != want {
		t.Errorf("the first write is\n%s\nwant\n%s", got, want)
	}
	if w := b.run(func() { b.retitleA("Y") }); keys(w) != "head node/a" {
		t.Errorf("the second write is %v", w)
	}
}

func TestUpgradeWritesOnlyAPlanOfAnOlderFormat(t *testing.T) {
	older, empty := open(t, packedHead, packedGroup), newBook()
	if w := older.run(older.Upgrade); keys(w) != "head node/a" {
		t.Errorf("upgrading wrote %v", w)
	}
	for _, b := range []*book{older, empty} {
		if w := b.run(b.Upgrade); keys(w) != "" {
			t.Errorf("upgrading the head %+v wrote %v", b.Head, w)
		}
	}
}
