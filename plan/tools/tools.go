// Package tools is what a model is told about the plan: the instructions and the five tool definitions.
// The npm package's chatplan/tools is generated from it.
package tools

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Dialect is a provider's subset of JSON Schema.
type Dialect string

const (
	// Plain suits Anthropic, MCP, the AI SDK, and OpenAI-compatible endpoints with strict off.
	Plain Dialect = "plain"
	// OpenAIStrict requires every property, and makes the optional ones nullable.
	OpenAIStrict Dialect = "openai-strict"
	// Gemini is the OpenAPI subset that a function declaration's parameters take.
	Gemini Dialect = "gemini"
)

// Definition describes one tool to a model.
type Definition struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Parameters is a schema of type object. Do not validate against it: the engine mends what it can.
	Parameters json.RawMessage `json:"parameters"`
	// Strict is true in the dialect OpenAIStrict.
	Strict bool `json:"strict,omitempty"`
}

// Instructions returns the text for the system prompt. It holds nothing of any plan, so it can be cached.
// The locale is a language tag: "es" and "es-MX" give Spanish, and any other, "" too, gives English.
func Instructions(locale string) string {
	return wordingFor(locale).instructions
}

// Definitions returns the five tools, in a locale as for Instructions. The empty dialect is Plain, and
// the only error is an unknown one.
func Definitions(locale string, dialect Dialect) ([]Definition, error) {
	switch dialect {
	case "", Plain, OpenAIStrict, Gemini:
	default:
		return nil, fmt.Errorf("unknown dialect %q: use %s, %s or %s", dialect, Plain, OpenAIStrict, Gemini)
	}
	var definitions []Definition
	for _, t := range catalogue(wordingFor(locale)) {
		parameters, err := json.Marshal(t.parameters.in(dialect))
		if err != nil {
			return nil, err
		}
		definitions = append(definitions, Definition{t.name, t.description, parameters, dialect == OpenAIStrict})
	}
	return definitions, nil
}

func wordingFor(locale string) wording {
	language, _, _ := strings.Cut(strings.ReplaceAll(locale, "_", "-"), "-")
	if strings.EqualFold(language, "es") {
		return spanish
	}
	return english
}

// Has reports whether a name is that of one of the five tools.
func Has(name string) bool {
	return slices.ContainsFunc(catalogue(english), func(t tool) bool { return t.name == name })
}
