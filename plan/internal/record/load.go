package record

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Load takes in stored records, the head among them, and the keys of deleted ones. It gives the nodes
// back for package rules to put in order. After a refusal the ledger is of no further use.
func (l *Ledger) Load(values, deleted []string) (nodes []*Node, refusal *Refusal) {
	l.loaded, l.lastWrite = l.loaded || l.Head.Stamp == "", lastWrite{}
	if refusal := l.loadHead(findHead(values)); refusal != nil {
		return nil, refusal
	}
	for _, key := range deleted {
		if refusal := l.loadRow(key, ""); refusal != nil {
			return nil, refusal
		}
	}
	for _, value := range values {
		key, record := splitRecord(value)
		if key == HeadKey {
			continue
		}
		if l.Head.Format < RecordFormat {
			record = UpgradeNodes(record)
		}
		if id, isNode := strings.CutPrefix(key, prefixes[Nodes]); isNode {
			n := &Node{}
			if fault := json.Decode(record, n); fault != nil || n.ID != id {
				return nil, unreadable(key, fault)
			}
			nodes = append(nodes, n)
			l.tables[Nodes].measure(id, measured{bytes: len(record)})
		} else if refusal := l.loadRow(key, record); refusal != nil {
			return nil, refusal
		}
	}
	return nodes, nil
}

func (l *Ledger) loadHead(record json.Value) *Refusal {
	if record == "" {
		return Damaged("its head is missing")
	}
	format := FormatOf(record)
	if refusal := CheckFormat(format, RecordFormat, "The stored plan"); refusal != nil {
		return refusal
	}
	if format < RecordFormat {
		record = upgradeHead(record)
	}
	l.Head = Head{}
	if fault := json.Decode(record, &l.Head); fault != nil {
		return unreadable(HeadKey, fault)
	}
	if format < RecordFormat {
		l.Head.LoggedFrom = l.Head.Version
	}
	return nil
}

func findHead(values []string) json.Value {
	for _, value := range values {
		if !strings.Contains(value, `"head"`) {
			continue
		}
		if key, record := splitRecord(value); key == HeadKey {
			return record
		}
	}
	return ""
}

// splitRecord gives a record's key, or "" if the text is no record.
func splitRecord(value string) (string, json.Value) {
	record, _ := json.Parse(value, MaxDepth)
	for at := record.Walk(); at.Next(); {
		if at.Name == keyMember {
			return at.Value.Text(), record
		}
	}
	return "", ""
}

func (l *Ledger) loadRow(key string, record json.Value) *Refusal {
	for kind, t := range &l.tables {
		if id, found := strings.CutPrefix(key, prefixes[kind]); found && id != "" && t != nil {
			if fault := t.load(id, record); fault != nil {
				return unreadable(key, fault)
			}
			return nil
		}
	}
	return unreadable(key, nil)
}

func unreadable(key string, fault *json.Fault) *Refusal {
	if fault == nil {
		return Damaged("the record " + text.Excerpt(key) + " cannot be read")
	}
	return Damaged("in the record " + text.Excerpt(key) + ", " + fault.String())
}
