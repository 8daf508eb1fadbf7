package main

import (
	"context"
	"errors"
	"flag"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/chatplan/chatplan/host/internal/binary"
	"github.com/chatplan/chatplan/host/internal/server"
)

func (p process) serve(ctx context.Context, args []string) (err error) {
	config := server.Config{
		Secret:        p.getenv("CHATPLAN_SECRET"),
		WebhookURL:    p.getenv("CHATPLAN_WEBHOOK_URL"),
		WebhookSecret: p.getenv("CHATPLAN_WEBHOOK_SECRET"),
		Engine:        binary.Engine,
	}
	var level slog.Level
	flags := flag.NewFlagSet("chatplan serve", flag.ContinueOnError)
	addr := flags.String("addr", "127.0.0.1:8080", "the `address` to listen on; port 0 takes any free one")
	flags.StringVar(&config.DataDir, "data", "", "the `folder` of an SQLite database, created if need be")
	flags.StringVar(&config.Database, "database", "", "the `URL` of a PostgreSQL database, which several servers may share")
	origins := flags.String("mcp-origins", "", "a `list` of the origins whose pages may speak MCP, with commas")
	flags.StringVar(&config.CacheDir, "cache", defaultCache(), "a `folder` for the engine's compiled code; empty for none")
	flags.TextVar(&level, "log", slog.LevelInfo, "the lowest `level` to log: debug, info, warn or error")
	if err := p.parse(flags, args, "database", "data"); err != nil {
		return err
	}
	config.MCPOrigins = strings.Fields(strings.ReplaceAll(*origins, ",", " "))
	config.Log = slog.New(slog.NewJSONHandler(p.stderr, &slog.HandlerOptions{Level: level}))

	s, err := server.Open(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", *addr)
	if err != nil {
		return err
	}
	config.Log.Info("listening", "addr", listener.Addr().String(), "data", config.DataDir)
	defer config.Log.Info("stopped")
	return s.Serve(ctx, listener)
}

func defaultCache() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "chatplan")
}
