package markdown

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/text"
)

// Link is something that a task points to. Both parts are one line, and URL may be empty.
type Link struct{ Title, URL string }

// writeLink makes only a web address one to follow. Any other stands behind the title as text.
func writeLink(link Link) string {
	title := escape(link.Title, false)
	switch {
	case link.URL == "":
		return title
	case !strings.HasPrefix(link.URL, "http://") && !strings.HasPrefix(link.URL, "https://"):
		return "[" + title + "] " + strings.Replace(escape(link.URL, false), "(", `\(`, 1)
	}
	address := link.URL
	for _, mark := range [...]string{`\`, "<", ">", "(", ")"} {
		address = strings.ReplaceAll(address, mark, `\`+mark)
	}
	if strings.Contains(address, " ") {
		address = "<" + address + ">"
	}
	return "[" + title + "](" + address + ")"
}

func readLink(line string) Link {
	for i := 1; i < len(line) && line[0] == '['; i++ {
		switch line[i] {
		case '\\':
			i++
		case ']':
			address := unwrap(unwrap(text.Trim(line[i+1:]), "(", ")"), "<", ">")
			return Link{unescape(line[1:i]), unescape(address)}
		}
	}
	return Link{Title: unescape(line)}
}

func unwrap(s, opener, closer string) string {
	if inside, opened := strings.CutPrefix(s, opener); opened {
		return strings.TrimSuffix(inside, closer)
	}
	return s
}
