package replicate

import (
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

const (
	// keptLog is in bytes. At least three quarters of it are kept, which is about 4,000 versions.
	keptLog = 256 << 10
	// longestTail is how many bytes of the log ride in the head, which every write stores anyway.
	longestTail = 400
)

// versionLog says what each version of the plan changed, without the values. The server writes it and every
// client keeps a copy, so after a restore the two can tell where they parted and what each has done since.
//
// It is stored and sent as text, a line for each [entry], and parsed only where its meaning is needed.
type versionLog struct {
	head *record.Head
	// pages holds the lines that come before the head's, numbered from 1.
	pages *record.Table[*logPage]
	bytes int
}

type logPage struct{ lines string }

func (p *logPage) Fields(c *json.Codec) { c.Text("lines", &p.lines) }

func newVersionLog(ledger *record.Ledger) *versionLog {
	l := &versionLog{head: &ledger.Head, pages: record.NewTable(ledger, record.Log, func() *logPage { return &logPage{} })}
	l.pages.Index = func(_ string, old, now *logPage) {
		if old != nil {
			l.bytes -= len(old.lines)
		}
		if now != nil {
			l.bytes += len(now.lines)
		}
	}
	return l
}

// linesAfter gives the lines after the one that begins with start, or all of them if there is none.
func linesAfter(lines, start string) (after string, found bool) {
	if _, after, found = strings.Cut(lines, start); !found || start == "" {
		return lines, false
	}
	if end := strings.IndexByte(after, '\n'); end >= 0 {
		return after[end:], true
	}
	return "", true
}

// kept is false until the first version, and in a plan that was stored without a log.
func (l *versionLog) kept() bool { return l.head.LogTail != "" || l.head.LogPages > 0 }

// all gives the whole log. Where that does not go back to the first version, its first line says so.
func (l *versionLog) all() string {
	if !l.kept() && l.head.Epoch != "" {
		return entryAt(l.head.Position, event{kind: anything}).line()
	}
	lines := make([]byte, 0, l.bytes+len(l.head.LogTail))
	for n := 1; n <= l.head.LogPages; n++ {
		if page := l.pages.Rows[strconv.Itoa(n)]; page != nil {
			lines = append(lines, page.lines...)
		}
	}
	return string(append(lines, l.head.LogTail...))
}

// since gives the lines after a position, or all of them if the log does not have it.
func (l *versionLog) since(p record.Position) (lines string, found bool) {
	if p == l.head.Position {
		return "", true
	}
	start := entryAt(p).start()
	if after, found := linesAfter(l.head.LogTail, start); found {
		return after, true
	}
	return linesAfter(l.all(), start)
}

// reaches reports whether the log goes back as far as a version.
func (l *versionLog) reaches(version int) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(l.all(), "\n"), "\n")
	return parseLog("\n" + first)[0].version <= version
}

// extend adds lines. The head must still have the position that they start from.
func (l *versionLog) extend(lines string) {
	switch {
	case lines == "":
	case l.kept() && l.bytes+len(lines) <= keptLog:
		l.write(l.head.LogTail + lines)
	default:
		l.reset(l.all() + lines)
	}
}

// reset puts other lines in place of the whole log.
func (l *versionLog) reset(lines string) {
	if len(lines) > keptLog {
		for _, first := range parseLog(lines[len(lines)-keptLog*3/4:]) {
			if !first.broughtBack() {
				rest, _ := linesAfter(lines, first.start())
				lines = entry{first.version, first.tag, []event{{kind: anything}}}.line() + rest
				break
			}
		}
	}
	l.pages.Clear()
	l.head.LogPages = 0
	l.write(lines)
}

func (l *versionLog) write(tail string) {
	l.head.LogTail = strings.Clone(tail)
	if len(tail) > longestTail {
		l.head.LogPages++
		l.pages.Set(strconv.Itoa(l.head.LogPages), &logPage{l.head.LogTail})
		l.head.LogTail = ""
	}
}
