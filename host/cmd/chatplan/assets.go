package main

import (
	"embed"
	"errors"
	"flag"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/chatplan/chatplan/host/server"
)

const (
	assetsDir    = "assets"
	assetsPrefix = "/assets/"
	assetsUsage  = "Usage: chatplan assets DIR\n\nWrites chatplan.js, panel.js and plan.wasm to the folder DIR, which is created if need be.\n"
)

// assets are what a page needs. `make assets` puts them here.
//
//go:embed assets/chatplan.js assets/panel.js assets/plan.wasm
var assets embed.FS

// sandboxedEngine is the file that pages get too, so the program holds it once.
func sandboxedEngine() ([]byte, error) { return assets.ReadFile(path.Join(assetsDir, "plan.wasm")) }

// withAssets leaves every other path as it is. An http.ServeMux would clean it, and so change a chat's id.
func withAssets(others http.Handler) (http.Handler, error) {
	files, err := server.Assets(assets, assetsDir)
	if err != nil {
		return nil, err
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, assetsPrefix) {
			others.ServeHTTP(w, r)
			return
		}
		r.Pattern = assetsPrefix + "{file}" // For the log.
		files.ServeHTTP(w, r)
	}), nil
}

// writeAssets replaces an earlier version's files, and leaves the rest of the folder alone.
func (p process) writeAssets(args []string) error {
	flags := flag.NewFlagSet("chatplan assets", flag.ContinueOnError)
	flags.SetOutput(p.stderr)
	flags.Usage = func() { p.complain(assetsUsage) }
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return err
	case err != nil:
		return errUsage
	case flags.NArg() != 1 || flags.Arg(0) == "":
		flags.Usage()
		return errUsage
	}
	return copyAssets(flags.Arg(0))
}

func copyAssets(dir string) error {
	files, err := assets.ReadDir(assetsDir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, file := range files {
		content, err := assets.ReadFile(path.Join(assetsDir, file.Name()))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, file.Name()), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
