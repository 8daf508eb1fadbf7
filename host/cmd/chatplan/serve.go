package main

import (
	"context"
	"flag"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/webhook"
)

func (p process) serve(ctx context.Context, args []string) error {
	var c config
	var level slog.Level
	flags := flag.NewFlagSet("chatplan serve", flag.ContinueOnError)
	addr := flags.String("addr", "127.0.0.1:8080", "the `address` to listen on; port 0 takes any free one")
	flags.StringVar(&c.dataDir, "data", "", "the `folder` of an SQLite database, created if need be")
	flags.StringVar(&c.database, "database", "", "the `URL` of a PostgreSQL database, which several servers may share")
	origins := flags.String("mcp-origins", "", "a `list` of the origins whose pages may speak MCP, with commas")
	flags.StringVar(&c.cacheDir, "cache", defaultCache(), "a `folder` for the engine's compiled code; empty for none")
	flags.TextVar(&level, "log", slog.LevelInfo, "the lowest `level` to log: debug, info, warn or error")
	if err := p.parse(flags, args, "database", "data"); err != nil {
		return err
	}
	c.Secret, c.MCPOrigins = p.getenv("CHATPLAN_SECRET"), strings.Fields(strings.ReplaceAll(*origins, ",", " "))
	c.Log = slog.New(slog.NewJSONHandler(p.stderr, &slog.HandlerOptions{Level: level}))

	// A wrong setting is found before the storage is touched.
	if err := c.Check(); err != nil {
		return err
	}
	if url, secret := p.getenv("CHATPLAN_WEBHOOK_URL"), p.getenv("CHATPLAN_WEBHOOK_SECRET"); url != "" || secret != "" {
		hook, err := webhook.New(url, secret, c.Log)
		if err != nil {
			return err
		}
		c.OnUserEdit = hook.Announce
	}
	return withPlans(ctx, c, func(plans *host.Plans) error {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", *addr)
		if err != nil {
			return err
		}
		c.Log.Info("listening", "addr", listener.Addr().String(), "data", c.dataDir)
		defer c.Log.Info("stopped")
		return servePlans(ctx, plans, c.TokenOptions, listener)
	})
}

func defaultCache() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "chatplan")
}
