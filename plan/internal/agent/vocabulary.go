package agent

import "github.com/chatplan/chatplan/plan/internal/text"

// The words that models use for keys, in English and Spanish. Package text has those for statuses.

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

// Each line holds a key and then its aliases.
var keys = text.NewVocabulary(`id taskid todoid stepid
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
subtasks substeps children`)
