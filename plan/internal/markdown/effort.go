package markdown

// effort is what is left of the work that one file may cost, in all its readings. A line costs 1, and as much
// again for each list item or quote that it is in. Its text costs by its length, and a title by its markup too.
type effort struct{ left int }

// MaxLines is how many lines an export can have and still be read.
const MaxLines = 150_000

// maxEffort allows for so many lines, nearly all in a list item, with 4 MiB of text.
const maxEffort = 4 * MaxLines

// A heading and a list item that is left out take memory, and no limit on tasks bounds their number.
const (
	headingCost = 4
	leftOutCost = 8
)

// So many bytes cost as much as a line: of any text, of YAML, and of the marks in a title.
const (
	bytesPerLine = 32
	yamlPerLine  = 8
	marksPerLine = 4
)

// spend reports whether there was that much left.
func (e *effort) spend(cost int) bool {
	e.left -= cost
	return e.left >= 0
}

// plain pays for taking the markup off a title.
func (e *effort) plain(title string) string {
	if !e.spend(1 + len(title)/bytesPerLine) {
		return ""
	}
	marks := 0
	for i := range len(title) {
		if isMark[title[i]] {
			marks++
		}
	}
	if !e.spend(marks / marksPerLine) {
		return ""
	}
	return plain(title)
}

func (e *effort) isSpent() bool { return e.left < 0 }
