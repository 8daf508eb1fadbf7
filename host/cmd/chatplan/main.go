// Command chatplan serves plans over HTTP, WebSocket and MCP, and signs the tokens that open them. It also
// holds the files that a page needs, which it serves or writes to a folder.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

const usage = `Usage:
  chatplan serve [--addr HOST:PORT] --data DIR
  chatplan serve [--addr HOST:PORT] --database postgres://…
  chatplan token --chat ID [--roles agent,user] [--ttl 1h]
  chatplan assets DIR

serve and token read the secret, of 32 bytes or more, from CHATPLAN_SECRET. Add --help to either for its options.
serve sends a webhook if CHATPLAN_WEBHOOK_URL and CHATPLAN_WEBHOOK_SECRET are set.
assets writes the scripts and the engine that a page needs to a folder. serve has them under /assets/.
`

// errUsage says that the mistake has been explained already.
var errUsage = errors.New("bad usage")

// process is what a command gets from outside.
type process struct {
	getenv         func(name string) string
	stdout, stderr io.Writer
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.
	os.Exit(process{os.Getenv, os.Stdout, os.Stderr}.run(ctx, os.Args[1:]))
}

func (p process) run(ctx context.Context, args []string) (exitCode int) {
	switch err := p.dispatch(ctx, args); {
	case err == nil, errors.Is(err, flag.ErrHelp):
		return 0
	case errors.Is(err, errUsage):
		return 2
	default:
		p.complain("chatplan: " + strings.TrimPrefix(err.Error(), "chatplan: ") + "\n")
		return 1
	}
}

func (p process) dispatch(ctx context.Context, args []string) error {
	if len(args) > 0 {
		switch args[0] {
		case "serve":
			return p.serve(ctx, args[1:])
		case "token":
			return p.token(args[1:])
		case "assets":
			return p.writeAssets(args[1:])
		case "help", "-h", "-help", "--help":
			_, err := io.WriteString(p.stdout, usage)
			return err
		}
	}
	p.complain(usage)
	return errUsage
}

// parse insists on exactly one of some flags, and on nothing being left over.
func (p process) parse(flags *flag.FlagSet, args []string, oneOf ...string) error {
	flags.SetOutput(p.stderr)
	err := flags.Parse(args)
	given := slices.DeleteFunc(slices.Clone(oneOf), func(name string) bool { return flags.Lookup(name).Value.String() == "" })
	switch {
	case errors.Is(err, flag.ErrHelp):
		return err
	case err != nil:
	case flags.NArg() > 0:
		p.complain(fmt.Sprintf("%s: unexpected argument %q\n", flags.Name(), flags.Arg(0)))
	case len(given) == 0:
		p.complain(fmt.Sprintf("%s: --%s is required\n", flags.Name(), strings.Join(oneOf, " or --")))
	case len(given) > 1:
		p.complain(fmt.Sprintf("%s: --%s cannot go together\n", flags.Name(), strings.Join(given, " and --")))
	default:
		return nil
	}
	return errUsage
}

func (p process) complain(text string) { _, _ = io.WriteString(p.stderr, text) }
