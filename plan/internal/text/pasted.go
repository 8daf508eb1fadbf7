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
	out := make([]byte, 0, len(file))
	for i := 0; i < len(file); {
		if file[i] != 0x1b || i+1 == len(file) || file[i+1] != '[' {
			out, i = append(out, file[i]), i+1
			continue
		}
		for i += 2; i < len(file) && ('0' <= file[i] && file[i] <= '9' || file[i] == ';'); {
			i++
		}
		if i < len(file) && file[i] == 'm' {
			i++
		}
	}
	return string(out)
}
