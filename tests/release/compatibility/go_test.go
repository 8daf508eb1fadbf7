// Package compatibility_test fails when the public Go API loses something that was released.
package compatibility_test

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

// Each release lists what it added, and the list of one that is out never changes.
const listFile = "testdata/go-api-3.txt"

var add = flag.Bool("add", false, "add what is new in the API to "+listFile)

var packages = []string{
	"plan", "plan/tools", "jsbridge", "host", "host/api", "host/server", "host/store", "host/store/postgres", "host/store/sqlite",
}

func TestTheGoAPIIsAsListed(t *testing.T) {
	older := slices.Concat(readList(t, "testdata/go-api-1.txt"), readList(t, "testdata/go-api-2.txt"))
	listed, present := readList(t, listFile), exported(t)
	for _, line := range slices.Concat(older, listed) {
		if !slices.Contains(present, line) {
			t.Errorf("lost or changed: %s", line)
		}
	}
	for _, line := range present {
		if slices.Contains(older, line) || slices.Contains(listed, line) {
			continue
		}
		if listed = append(listed, line); !*add {
			t.Errorf("new, and for ever if you list it with -add: %s", line)
		}
	}
	if *add {
		slices.Sort(listed)
		if err := os.WriteFile(listFile, []byte(strings.Join(listed, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func readList(t *testing.T, path string) []string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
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
