package markdown

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tasklist "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"
)

// generator draws documents in which each box has a word of its own after it, such as box12.
type generator struct {
	t     *rapid.T
	boxes int
}

func (g *generator) oneOf(choices ...string) string {
	return rapid.SampledFrom(choices).Draw(g.t, "piece")
}

func (g *generator) upTo(n int) int { return rapid.IntRange(0, n).Draw(g.t, "number") }

func (g *generator) box() string {
	g.boxes++
	return g.oneOf("[ ]", "[x]", "[X]") + " box" + strconv.Itoa(g.boxes)
}

func (g *generator) bullet() string {
	return g.oneOf("-", "-", "*", "+", "1.", "1)", "2.", "10.") + g.oneOf(" ", " ", " ", "  ", "    ", "     ")
}

// blocks gives well-formed blocks, nested up to that depth.
func (g *generator) blocks(depth int) (lines []string) {
	for range 1 + g.upTo(3) {
		if lines = append(lines, g.block(depth)...); g.upTo(2) == 0 {
			lines = append(lines, "")
		}
	}
	return lines
}

func (g *generator) block(depth int) []string {
	switch kind := g.upTo(8); {
	case kind <= 3:
		bullet, lines := g.bullet(), []string{"plain"}
		if kind <= 2 {
			lines[0] = g.box()
		}
		if depth > 0 && g.upTo(1) == 0 {
			lines = append(lines, g.blocks(depth-1)...)
		}
		return prefixed(lines, bullet, strings.Repeat(" ", len(bullet)))
	case kind == 4 && depth > 0:
		marker := g.oneOf("> ", ">", " > ")
		return prefixed(g.blocks(depth-1), marker, marker)
	case kind == 5:
		fence := g.oneOf("```", "````", "~~~", "~~~~~")
		inner := g.oneOf("```", "~~~", "````", "a ``` b", "    `````", "")
		return []string{fence + g.oneOf("", "md"), "- " + g.box(), inner, "- " + g.box(), fence}
	case kind == 6:
		return []string{"    - " + g.box()}
	}
	return []string{g.oneOf("prose", "# Heading", "---", "===", "* * *", "<!-- note -->", "``` a ` b")}
}

func prefixed(lines []string, first, later string) []string {
	for i := range lines {
		lines[i], first = first+lines[i], later
	}
	return lines
}

// document then knocks some lines out of place, which makes lazy lines, open fences and stray code.
func (g *generator) document() string {
	lines := g.blocks(3)
	for range g.upTo(3) {
		line := &lines[g.upTo(len(lines)-1)]
		if g.upTo(1) == 0 {
			*line = g.oneOf(" ", "  ", "    ") + *line
		} else {
			*line = strings.TrimPrefix(strings.TrimPrefix(*line, g.oneOf(" ", "  ", "    ")), g.oneOf("", ">"))
		}
	}
	// With one task for sure, the reader has no cause to look for a list that GitHub does not see.
	return "- " + g.box() + "\n\n# Start\n\n" + strings.Join(lines, "\n") + "\n"
}

var boxWord = regexp.MustCompile(`^\s*box\d+`)

func boxesByGoldmark(file string) (found []string) {
	source := []byte(file)
	root := goldmark.New(goldmark.WithExtensions(extension.TaskList)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if box, ok := n.(*tasklist.TaskCheckBox); ok && entering {
			line := n.Parent().Lines().At(0)
			word := boxWord.Find(line.Value(source)[len("[ ]"):])
			found = append(found, strings.TrimSpace(string(word))+" "+strconv.FormatBool(box.IsChecked))
		}
		return ast.WalkContinue, nil
	})
	return found
}

func TestTheReaderFindsTheBoxesThatGoldmarkDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			file := (&generator{t: t}).document()
			var found []string
			for _, section := range Read(file, 1000).Sections {
				for _, task := range section.Tasks {
					if word := boxWord.FindString(task.Title); word != "" {
						found = append(found, word+" "+strconv.FormatBool(task.Done))
					}
				}
			}
			if want := boxesByGoldmark(file); !slices.Equal(found, want) {
				t.Fatalf("%s\nThe reader found %q,\nand goldmark   %q", file, found, want)
			}
		}
	})
}
