package main

import (
	"errors"
	"fmt"
	"go/ast"
)

// failure is a row of the hosts' table of errors.
type failure struct {
	Code, Status, Close, Reason string
	Private, Lasting            bool
}

func readFailures(protocol *source) (failures []failure, err error) {
	table, ok := protocol.values["Failures"].(*ast.CompositeLit)
	if !ok {
		return nil, errors.New("package protocol has no table named Failures")
	}
	for i, row := range table.Elts {
		cells := cellsOf(row)
		cell := func(name string) string { return protocol.text(cells[name]) }
		f := failure{cell("Code"), cell("Status"), cell("Close"), cell("Reason"), cells["Private"] != nil, cells["Lasting"] != nil}
		if f.Code == "" || f.Status == "" || f.Close == "" || f.Reason == "" {
			return nil, fmt.Errorf("row %d of the table of errors needs Code, Status, Close and Reason, each a literal or a constant", i+1)
		}
		failures = append(failures, f)
	}
	return failures, nil
}
