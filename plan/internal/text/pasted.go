package text

import "strings"

// What a file picks up when it is copied out of a chat or a terminal.

const fence = "```"

// Unfence blanks the lines of a code fence that goes around a whole file. Line numbers stay.
func Unfence(file string) string {
	if !strings.Contains(file, "`") {
		return file
	}
	trimmed := Trim(file)
	end := strings.IndexByte(trimmed, '\n')
	ticks := trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, "`"))]
	if end < 0 || len(ticks) < len(fence) || !strings.HasSuffix(trimmed, ticks) || strings.Count(trimmed, ticks) != 2 {
		return file
	}
	space, _, _ := strings.Cut(file, fence)
	return space + strings.TrimRight(trimmed[end:], "`")
}

// DropColours takes out a terminal's colour codes.
func DropColours(file string) string {
	if strings.IndexByte(file, 0x1b) < 0 {
		return file
	}
	var out strings.Builder
	out.Grow(len(file))
	for file != "" {
		plain, code, _ := strings.Cut(file, "\x1b[")
		out.WriteString(plain)
		file = strings.TrimPrefix(strings.TrimLeft(code, "0123456789;"), "m")
	}
	return out.String()
}
