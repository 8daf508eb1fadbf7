package main

import (
	"slices"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/lease"
	"github.com/chatplan/chatplan/plan/tools"
	"github.com/chatplan/chatplan/plan/turn"
)

type constant struct {
	Name  string
	Value any
}

var limits = []constant{
	{"MAX_TITLE", plan.MaxTitle},
	{"MAX_NOTE", plan.MaxNote},
	{"MAX_CHAT_ID", plan.MaxChatID},
	{"MAX_NAME", plan.MaxName},
	{"MAX_CALL", plan.MaxCall},
	{"MAX_DEPTH", plan.MaxDepth},
	{"MAX_ITEMS", plan.MaxItems},
	{"MAX_TEXT", plan.MaxText},
	{"MAX_IMPORT", plan.MaxImport},
	{"MAX_FRAME", plan.MaxFrame},
	{"MAX_CALLS", turn.MaxCalls},
	{"MAX_SAID", turn.MaxSaid},
	{"DEFAULT_MAX_STEPS", turn.DefaultMaxSteps},
	{"LEASE_MS", lease.Short},
	{"RENEW_MS", lease.Short / lease.RenewalsPerLease},
	{"WAITING_MS", lease.Longest},
}

// Limit gives one of the limits by its name.
func (f *facts) Limit(name string) any {
	return f.Limits[slices.IndexFunc(f.Limits, func(c constant) bool { return c.Name == name })].Value
}

func toolTexts() ([]constant, error) {
	instructions := map[string]string{}
	definitions := map[string]map[tools.Dialect][]tools.Definition{}
	for _, locale := range []string{"en", "es"} {
		instructions[locale] = tools.Instructions(locale)
		definitions[locale] = map[tools.Dialect][]tools.Definition{}
		for _, dialect := range []tools.Dialect{tools.Plain, tools.OpenAIStrict, tools.Gemini} {
			list, err := tools.Definitions(locale, dialect)
			if err != nil {
				return nil, err
			}
			definitions[locale][dialect] = list
		}
	}
	return []constant{
		{"INSTRUCTIONS", instructions},
		{"DEFINITIONS", definitions},
		{"NOT_RUN", turn.NotRun},
		{"WHICH_STEP", turn.WhichStep},
		{"INTERRUPTED", turn.Interrupted},
		{"UNREACHABLE", turn.Unreachable},
		{"BRIDGE", turn.Bridge},
	}, nil
}
