package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
)

// source is a package's declarations. It shows what a program cannot list or reach: constants, comments,
// and what is internal or unexported.
type source struct {
	// names are those of the constants and variables, in order.
	names   []string
	values  map[string]ast.Expr
	structs map[string]*ast.StructType
}

func readSource(root, folder string) (*source, error) {
	paths, err := filepath.Glob(filepath.Join(root, folder, "*.go"))
	if err != nil {
		return nil, err
	}
	s := &source{values: map[string]ast.Expr{}, structs: map[string]*ast.StructType{}}
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		ast.Inspect(file, s.note)
	}
	return s, nil
}

func (s *source) note(node ast.Node) (descend bool) {
	switch node := node.(type) {
	case *ast.File, *ast.GenDecl:
		return true
	case *ast.ValueSpec:
		for i, value := range node.Values {
			s.names = append(s.names, node.Names[i].Name)
			s.values[node.Names[i].Name] = value
		}
	case *ast.TypeSpec:
		s.structs[node.Name.Name], _ = node.Type.(*ast.StructType)
	}
	return false
}

// text gives a literal, or the literal that a name stands for, without its quotes. Anything else gives "".
func (s *source) text(expression ast.Expr) string {
	switch expression := expression.(type) {
	case *ast.Ident:
		return s.literal(expression.Name)
	case *ast.BasicLit:
		if text, err := strconv.Unquote(expression.Value); err == nil {
			return text
		}
		return expression.Value
	}
	return ""
}

func (s *source) literal(name string) string { return s.text(s.values[name]) }

// literals gives the values of those whose names start with prefix.
func (s *source) literals(prefix string) (values []string) {
	for _, name := range s.names {
		if strings.HasPrefix(name, prefix) && s.literal(name) != "" {
			values = append(values, s.literal(name))
		}
	}
	return values
}

// memberDocs gives the comments on a struct's fields by their names in JSON, and in terms of those.
func (s *source) memberDocs(structName string) map[string]string {
	docs := map[string]string{}
	var renames []string
	for _, field := range s.structs[structName].Fields.List {
		if field.Tag == nil || len(field.Names) == 0 {
			continue
		}
		name, _, _ := strings.Cut(reflect.StructTag(s.text(field.Tag)).Get("json"), ",")
		docs[name] = strings.Join(strings.Fields(field.Doc.Text()), " ")
		renames = append(renames, field.Names[0].Name+" ", "`"+name+"` ")
	}
	for name, doc := range docs {
		docs[name] = strings.NewReplacer(renames...).Replace(doc)
	}
	return docs
}
