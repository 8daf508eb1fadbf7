package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"strings"
)

// command is a row of the engine's table. Route is "" if it has none, and "/" for the chat itself.
type command struct {
	Kind, Route string
	Roles       []string
}

// readCommands fails on a cell that it cannot read, since a role that it missed would open a route.
func readCommands(plan *source) (commands []command, err error) {
	table, ok := plan.values["commands"].(*ast.CompositeLit)
	if !ok {
		return nil, errors.New("package plan has no table named commands")
	}
	for i, row := range table.Elts {
		c, err := readCommand(plan, row)
		if err != nil {
			return nil, fmt.Errorf("row %d of the table of commands: %w", i+1, err)
		}
		commands = append(commands, c)
	}
	return commands, nil
}

func readCommand(plan *source, row ast.Expr) (c command, err error) {
	cells := cellsOf(row)
	if c.Kind = plan.text(cells["kind"]); c.Kind == "" {
		return c, errors.New("it must have a kind, as a key with a literal or a constant")
	}
	if cells["route"] != nil {
		c.Route = plan.text(cells["route"])
		if !strings.HasPrefix(c.Route, "/") {
			return c, errors.New(`its route must be a literal or a constant that starts with "/"`)
		}
	}
	c.Roles, err = readRoles(plan, cells["roles"])
	return c, err
}

func cellsOf(row ast.Expr) map[string]ast.Expr {
	cells := map[string]ast.Expr{}
	if row, ok := row.(*ast.CompositeLit); ok {
		for _, element := range row.Elts {
			if cell, ok := element.(*ast.KeyValueExpr); ok {
				cells[types.ExprString(cell.Key)] = cell.Value
			}
		}
	}
	return cells
}

// readRoles takes the roles as one text with spaces between them.
func readRoles(plan *source, cell ast.Expr) ([]string, error) {
	if cell == nil {
		return nil, nil
	}
	roles := strings.Fields(plan.text(cell))
	if len(roles) == 0 {
		return nil, fmt.Errorf("its roles, %s, must be a literal or a constant", types.ExprString(cell))
	}
	return roles, nil
}
