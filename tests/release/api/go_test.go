// Package api_test fails when the public Go API differs from its snapshot, so that no change to it goes unseen.
package api_test

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const snapshot = "testdata/go.txt"

var update = flag.Bool("update", false, "write "+snapshot+" anew")

var packages = []string{
	"plan", "plan/lease", "plan/tools", "plan/turn", "jsbridge", "host", "host/server", "host/store", "host/store/postgres", "host/store/sqlite",
}

func TestTheGoAPIIsAsListed(t *testing.T) {
	present := slices.Sorted(slices.Values(exported(t)))
	if *update {
		if err := os.WriteFile(snapshot, []byte(strings.Join(present, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(snapshot)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.Split(strings.TrimSpace(string(text)), "\n")
	for _, line := range listed {
		if !slices.Contains(present, line) {
			t.Errorf("gone, which takes a step in CHANGELOG.md and -update: %s", line)
		}
	}
	for _, line := range present {
		if !slices.Contains(listed, line) {
			t.Errorf("new, which takes -update: %s", line)
		}
	}
}

// exported gives a line for each exported name and field. It reads the syntax, so build tags hide nothing.
func exported(t *testing.T) (lines []string) {
	for _, name := range packages {
		files, _ := filepath.Glob("../../../" + name + "/*.go")
		for _, path := range files {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			ast.FileExports(file)
			for _, line := range declarations(file) {
				lines = append(lines, name+": "+line)
			}
		}
	}
	return lines
}

func declarations(file *ast.File) (lines []string) {
	dropParameterNames(file)
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			receiver := ""
			if node.Recv != nil {
				receiver = types.ExprString(node.Recv.List[0].Type) + "."
			}
			if receiver == "" || ast.IsExported(strings.TrimPrefix(receiver, "*")) {
				lines = append(lines, receiver+node.Name.Name+" "+types.ExprString(node.Type))
			}
		case *ast.ValueSpec:
			lines = append(lines, value(node))
		case *ast.TypeSpec:
			lines = append(lines, typeLines(node)...)
		default:
			return true
		}
		return false
	})
	return lines
}

func value(spec *ast.ValueSpec) string {
	line := spec.Names[0].Name
	if spec.Type != nil {
		line += " " + types.ExprString(spec.Type)
	}
	for _, value := range spec.Values {
		if _, isCall := value.(*ast.CallExpr); !isCall {
			line += " = " + types.ExprString(declaredAs(value))
		}
	}
	return line
}

// declaredAs follows a limit that package plan only publishes to where its value is.
func declaredAs(value ast.Expr) ast.Expr {
	name, found := strings.CutPrefix(types.ExprString(value), "record.")
	if !found {
		return value
	}
	file, err := parser.ParseFile(token.NewFileSet(), "../../../plan/internal/record/limits.go", nil, 0)
	if err != nil {
		panic(err)
	}
	ast.Inspect(file, func(node ast.Node) bool {
		if spec, ok := node.(*ast.ValueSpec); ok && spec.Names[0].Name == name {
			value = spec.Values[0]
		}
		return true
	})
	return value
}

// typeLines gives a struct a line for each field, since it may gain some. An interface may not.
func typeLines(spec *ast.TypeSpec) []string {
	structure, isStruct := spec.Type.(*ast.StructType)
	if !isStruct {
		return []string{"type " + spec.Name.Name + " " + types.ExprString(spec.Type)}
	}
	lines := []string{"type " + spec.Name.Name + " struct"}
	for _, field := range structure.Fields.List {
		rest := types.ExprString(field.Type)
		if field.Tag != nil {
			rest += " " + field.Tag.Value
		}
		if field.Names == nil {
			lines = append(lines, spec.Name.Name+" embeds "+rest)
		}
		for _, name := range field.Names {
			lines = append(lines, spec.Name.Name+"."+name.Name+" "+rest)
		}
	}
	return lines
}

func dropParameterNames(file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		function, isFunction := node.(*ast.FuncType)
		if !isFunction {
			return true
		}
		for _, fields := range []*ast.FieldList{function.Params, function.Results} {
			if fields == nil {
				continue
			}
			var unnamed []*ast.Field
			for _, field := range fields.List {
				unnamed = append(unnamed, slices.Repeat([]*ast.Field{{Type: field.Type}}, max(1, len(field.Names)))...)
			}
			fields.List = unnamed
		}
		return true
	})
}
