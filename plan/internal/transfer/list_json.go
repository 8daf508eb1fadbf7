package transfer

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/markdown"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

const otherJSON = `The JSON is of no known format. Give a list such as [{"content":"Pack","status":"pending"}], alone or under ` +
	"todos, plan or tasks, in which each item has a title and a status. An export or a ThinkRail plan can be imported too."

// readJSON reads a list of titles and statuses, as coding agents keep theirs. It stops at one task too many.
func (l *list) readJSON(written string, v json.Value, dropped *leftOut) *record.Refusal {
	entries := findEntries(v, dropped)
	if entries.Kind() != json.Array {
		return record.Refuse(record.CodeInvalid, otherJSON)
	}
	l.Sections = make([]markdown.Section, 1)
	section, line := &l.Sections[0], 1
	for at := entries.Walk(); at.Next() && len(section.Tasks) <= record.MaxItems; {
		start := strings.Index(written, string(at.Value))
		line, written = line+strings.Count(written[:start], "\n"), written[start+1:]
		task := markdown.Task{Line: line}
		status := readEntry(at.Value, &task, dropped)
		if task.Title == "" || status == "" {
			return located(lineName(line), record.Refuse(record.CodeInvalid, otherJSON))
		}
		if !task.SetStatus(status) {
			dropped.addQuoted("the status ", status)
		}
		if task.Cancelled {
			dropped.addQuoted("the cancelled item ", task.Title)
		} else {
			section.Tasks = append(section.Tasks, task)
		}
	}
	return nil
}

// findEntries gives the list that an object holds. Anything else it gives back.
func findEntries(v json.Value, dropped *leftOut) json.Value {
	entries := v
	for at := v.Walk(); v.Kind() == json.Object && at.Next(); {
		switch {
		case at.Name == "groups" && at.Value != "[]": // It is a plan of another kind, and would lose its steps.
			return v
		case entries == v && at.Value.Kind() == json.Array && listKeys.Meaning(at.Name) == "todos":
			entries = at.Value
		default:
			dropped.addMember("the list's ", at.Name, at.Value)
		}
	}
	return entries
}

// Each line holds a key and then its aliases. An activeForm is only the title in other words.
var listKeys = text.NewVocabulary(`todos plan tasks
title content step subject
description
status
id activeform`)

// readEntry reads a task's title and note, and gives its status as it was written.
func readEntry(entry json.Value, task *markdown.Task, dropped *leftOut) (status string) {
	for at := entry.Walk(); at.Next(); {
		key, value := listKeys.Meaning(at.Name), text.Trim(at.Value.Text())
		switch {
		case key == "id":
		case key == "title" && task.Title == "" && value != "":
			task.Title = value
		case key == "description" && value != "":
			task.Note = value
		case key == "status":
			status = value
		default:
			dropped.addMember("an item's ", at.Name, at.Value)
		}
	}
	return status
}
