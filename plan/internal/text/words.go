package text

import "strings"

// Vocabulary gives the word that each alias stands for.
type Vocabulary map[string]string

// NewVocabulary takes lines that each hold a word and then its aliases, all as plainWord gives them.
func NewVocabulary(lines string) Vocabulary {
	words := Vocabulary{}
	for _, line := range strings.Split(lines, "\n") {
		aliases := strings.Split(line, " ")
		for _, alias := range aliases {
			words[alias] = aliases[0]
		}
	}
	return words
}

// maxWordBytes spares a file's long texts the work of being made plain.
const maxWordBytes = 100

// Meaning gives "" for a word that it does not know.
func (words Vocabulary) Meaning(written string) string {
	if word := words[written]; word != "" || len(written) > maxWordBytes {
		return word
	}
	return words[plainWord(written)]
}

// plainWord drops case, accents on vowels, white space, "-" and "_".
func plainWord(written string) string {
	const accented, plain = "àáâãäèéêëìíîïòóôõöùúûü", "aaaaaeeeeiiiiooooouuuu"
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune(accented, r); i >= 0 {
			return rune(plain[i/2])
		}
		if r == '-' || r == '_' || IsSpace(r) || 0x300 <= r && r <= 0x308 {
			return -1
		}
		return r
	}, Fold(written))
}

// statuses has the words that models and plan files use for a status, in English and Spanish.
var statuses = NewVocabulary(`pending todo open notstarted pendiente
in_progress inprogress active started doing enprogreso
done completed complete finished hecho completado
blocked bloqueado
skipped skip cancelled canceled cancel dropped removed deleted abandoned obsolete wontdo cancelado omitido saltado`)

// Status gives "pending", "in_progress", "done", "blocked" or "skipped" for a word that means it, and else "".
func Status(written string) string { return statuses.Meaning(written) }

// IsOnlyStatus reports whether a line such as "Status: ✅ complete (3/3)" says nothing but a status. That is a
// known one, any single English word, or an emoji. Emoji, numbers and punctuation may stand around it.
func IsOnlyStatus(line string) bool {
	label, value, found := strings.Cut(line, ":")
	if !found || len(line) > maxWordBytes {
		return false
	}
	if label = onlyWords(label); label != "status" && label != "estado" {
		return false
	}
	words := onlyWords(value)
	if words == "" {
		return strings.ContainsFunc(value, isEmoji)
	}
	return Status(words) != "" || strings.TrimLeft(words, "abcdefghijklmnopqrstuvwxyz") == ""
}

// onlyWords gives a line folded, and without its emoji, numbers and punctuation.
func onlyWords(line string) string {
	return Line(strings.Map(func(r rune) rune {
		isLetter := 'a' <= r && r <= 'z'
		if r <= 0xBF && !isLetter || 0x2000 <= r && r <= 0x206F || isEmoji(r) || isInvisible(r) {
			return ' '
		}
		return r
	}, Fold(line)))
}
