package tools

import (
	"encoding/json"
	"strings"
)

// schema is the shape of a value, before it is put in a dialect.
type schema struct {
	kind        string
	description string
	values      []string
	items       *schema
	properties  []property
	optional    bool
}

type property struct {
	name string
	schema
}

func text(description string) schema       { return schema{kind: "string", description: description} }
func oneOf(values ...string) schema        { return schema{kind: "string", values: values} }
func object(properties ...property) schema { return schema{kind: "object", properties: properties} }
func listOf(item schema) schema            { return schema{kind: "array", items: &item} }
func flag() schema                         { return schema{kind: "boolean"} }

func required(name string, s schema) property { return property{name, s} }

func optional(name string, s schema) property {
	s.optional = true
	return property{name, s}
}

// written is a schema as JSON.
type written struct {
	Type                 any      `json:"type"`
	Description          string   `json:"description,omitempty"`
	Enum                 []any    `json:"enum,omitempty"`
	Items                *written `json:"items,omitempty"`
	Properties           members  `json:"properties,omitempty"`
	Required             []string `json:"required,omitempty"`
	AdditionalProperties *bool    `json:"additionalProperties,omitempty"`
}

func (s schema) in(dialect Dialect) *written {
	strict := dialect == OpenAIStrict
	w := &written{Type: s.kind, Description: s.description}
	for _, value := range s.values {
		w.Enum = append(w.Enum, value)
	}
	if s.items != nil {
		w.Items = s.items.in(dialect)
	}
	for _, p := range s.properties {
		w.Properties = append(w.Properties, member{p.name, p.in(dialect)})
		if strict || !p.optional {
			w.Required = append(w.Required, p.name)
		}
	}
	if strict && s.kind == "object" {
		w.AdditionalProperties = new(false)
	}
	if strict && s.optional {
		w.allowNull()
	}
	if dialect == Gemini {
		w.Type = strings.ToUpper(s.kind)
	}
	return w
}

func (w *written) allowNull() {
	w.Type = []any{w.Type, "null"}
	if w.Enum != nil {
		w.Enum = append(w.Enum, nil)
	}
}

// members is a JSON object that keeps its order, because a model writes arguments in the schema's order:
// a map would have it write a note before the title that the note is about.
type members []member

type member struct {
	name  string
	value *written
}

func (ms members) MarshalJSON() ([]byte, error) {
	pairs := make([]string, len(ms))
	for i, m := range ms {
		value, err := json.Marshal(m.value)
		if err != nil {
			return nil, err
		}
		pairs[i] = `"` + m.name + `":` + string(value)
	}
	return []byte("{" + strings.Join(pairs, ",") + "}"), nil
}
