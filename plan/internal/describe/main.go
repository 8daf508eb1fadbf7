// Command describe prints, as JSON, the versions of the formats and the members of the records that hosts
// read. It is web/build/generate's way into plan/internal, and no part of the engine.
package main

import (
	stdjson "encoding/json"
	"log"
	"os"
	"reflect"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/replicate"
)

func main() {
	err := stdjson.NewEncoder(os.Stdout).Encode(map[string]any{
		"RecordFormat": record.RecordFormat,
		"FrameFormat":  record.FrameFormat,
		"ExportFormat": record.ExportFormat,
		"ChangedFrame": replicate.ChangedFrame(),
		"Members": map[string][]member{
			"Head":    membersOf(&record.Head{}),
			"Node":    membersOf(&record.Node{}),
			"Item":    membersOf(&record.Item{}),
			"Refused": membersOf(&replicate.RefusedChange{}),
		},
	})
	if err != nil {
		log.Fatal(err)
	}
}

// member's Type is "int", "bool", "texts", the name of a type of text such as "string" or "Status", or "other".
type member struct{ Name, Type string }

// membersOf has the shape write itself with every field set, so it finds just what the engine stores.
func membersOf(shape json.Shape) (members []member) {
	fill(reflect.ValueOf(shape).Elem())
	for at := json.Value(json.Encode(shape)).Walk(); at.Next(); {
		members = append(members, member{at.Name, typeOf(at.Name, at.Value)})
	}
	return members
}

// fill sets a text to the name of its type.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(v.Type().Name())
		if links, ok := v.Addr().Interface().(*record.Links); ok {
			*links = record.LinksOf([]record.Link{{}})
		}
		if work, ok := v.Addr().Interface().(*record.Work); ok {
			*work = record.Work("").With(record.ToolUse{})
		}
	case reflect.Int:
		v.SetInt(1)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			// Unknown is a later release's members. Going by the address reaches unexported fields too.
			if field := v.Field(i); v.Type().Field(i).Name != "Unknown" {
				fill(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem())
			}
		}
	default:
		log.Fatalf("describe cannot fill a field of the type %s", v.Type())
	}
}

func typeOf(name string, v json.Value) string {
	switch v.Kind() {
	case json.String:
		return v.Text()
	case json.Number:
		return "int"
	case json.Bool:
		return "bool"
	case json.Array:
		first := v.Walk()
		if first.Next(); first.Value.Kind() == json.String {
			return "texts"
		}
		switch name {
		case "links":
			return "Links"
		case "work":
			return "Work"
		}
	}
	return "other"
}
