package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// facts are what the templates are filled with.
type facts struct {
	// These come from plan/internal/describe.
	RecordFormat, FrameFormat, ExportFormat int
	ChangedFrame                            string
	Members                                 map[string][]member

	Protocol                string
	Commands                []command
	HintCodes, RefusalCodes []string
	Failures                []failure
	PostgresSchema          string
	Limits, ToolTexts       []constant
}

func gather() (*facts, error) {
	module, err := runGo("", "env", "GOMOD")
	if err != nil {
		return nil, err
	}
	root := filepath.Dir(strings.TrimSpace(string(module)))
	description, err := runGo(root, "run", "./plan/internal/describe")
	if err != nil {
		return nil, err
	}
	f := &facts{Limits: limits}
	if err := json.Unmarshal(description, f); err != nil {
		return nil, err
	}
	if f.ToolTexts, err = toolTexts(); err != nil {
		return nil, err
	}
	return f, f.readSources(root)
}

func (f *facts) readSources(root string) error {
	plan, err1 := readSource(root, "plan")
	record, err2 := readSource(root, "plan/internal/record")
	bridge, err3 := readSource(root, "jsbridge")
	protocol, err4 := readSource(root, "host/internal/protocol")
	schema, err5 := os.ReadFile(filepath.Join(root, "host/store/postgres/schema.sql"))
	if err := errors.Join(err1, err2, err3, err4, err5); err != nil {
		return err
	}
	f.PostgresSchema = string(schema)
	f.Protocol = bridge.literal("version")
	f.HintCodes = record.literals("Hint")
	// Hosts raise these two as errors, so no result holds them.
	f.RefusalCodes = slices.DeleteFunc(record.literals("Code"), func(code string) bool {
		return code == "outdated" || code == "damaged"
	})
	docs := plan.memberDocs("Item")
	for i, m := range f.Members["Item"] {
		f.Members["Item"][i].Doc = docs[m.Name]
	}
	f.Commands, err1 = readCommands(plan)
	f.Failures, err2 = readFailures(protocol)
	return errors.Join(err1, err2)
}

func runGo(folder string, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = folder, os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, err)
	}
	return output, nil
}
