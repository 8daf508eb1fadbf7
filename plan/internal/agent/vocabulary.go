package agent

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/text"
)

// The words that models use for keys and statuses, in English and Spanish.

const (
	keyID          = "id"
	keyTitle       = "title"
	keyNote        = "note"
	keyStatus      = "status"
	keyGroup       = "group"
	keyAfter       = "after"
	keyTodos       = "todos"
	keyGroups      = "groups"
	keyDescription = "description"
	keyNext        = "next"
	keyMerge       = "merge"
	// These count only where the key that they stand for is absent.
	keyTask     = "task"
	keyNotes    = "notes"
	keyState    = "state"
	keyDone     = "done"
	keySubtasks = "subtasks"
)

// Each line holds a word and then its aliases, all as plainWord gives them.
const (
	keyWords = `id taskid todoid stepid
title content step subject text label name titulo
note nota
status estado
group grupo
after despues
todos steps items pasos
groups tasks grupos
description
next nextid nextstep siguiente
merge
task
notes
state
done completed checked
subtasks substeps children`
	statusWords = `pending todo open notstarted pendiente
in_progress inprogress active started doing enprogreso
done completed complete finished hecho completado
blocked bloqueado
skipped skip cancelled canceled cancel dropped removed deleted abandoned obsolete wontdo cancelado omitido saltado`
)

var keys, statuses = vocabulary(keyWords), vocabulary(statusWords)

func vocabulary(lines string) map[string]string {
	words := map[string]string{}
	for _, line := range strings.Split(lines, "\n") {
		aliases := strings.Split(line, " ")
		for _, alias := range aliases {
			words[alias] = aliases[0]
		}
	}
	return words
}

// knownKey and knownStatus give "" for a word that they do not know.
func knownKey(written string) string { return lookUp(keys, written) }

func knownStatus(written string) string { return lookUp(statuses, written) }

func lookUp(words map[string]string, written string) string {
	if word := words[written]; word != "" {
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
		if r == '-' || r == '_' || text.IsSpace(r) || 0x300 <= r && r <= 0x308 {
			return -1
		}
		return r
	}, text.Fold(written))
}
