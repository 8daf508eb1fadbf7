package main

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"time"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/server"
)

const (
	// minEngines leaves one engine for the other chats during a huge command.
	minEngines = 2
	// maxEngines is where more engines stop helping, since SQLite has one writer.
	maxEngines      = 4
	shutdownTimeout = 10 * time.Second
)

// config is what `chatplan serve` takes from its flags and its environment.
type config struct {
	server.TokenOptions

	// dataDir is the folder of an SQLite file. It counts only without database, a PostgreSQL URL.
	dataDir, database string
	cacheDir          string
}

// withPlans opens the storage and the engine for as long as use runs.
func withPlans(ctx context.Context, c config, use func(*host.Plans) error) (err error) {
	storage, closeStorage, err := openStore(ctx, c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, closeStorage()) }()
	wasm, err := sandboxedEngine()
	if err != nil {
		return err
	}
	engines := min(max(runtime.GOMAXPROCS(0), minEngines), maxEngines)
	plans, err := host.Open(ctx, wasm, host.Options{Store: storage, CacheDir: c.cacheDir, Engines: engines})
	if err != nil {
		return err
	}
	return errors.Join(use(plans), plans.Close())
}

// servePlans answers until ctx ends. It then lets the requests and webhooks under way finish, and closes the sockets.
func servePlans(ctx context.Context, plans *host.Plans, options server.TokenOptions, listener net.Listener) error {
	handler, err := server.NewWithTokens(plans, options)
	if err != nil {
		return err
	}
	site, err := withAssets(handler)
	if err != nil {
		return errors.Join(err, handler.Shutdown(ctx))
	}
	s := &http.Server{
		Handler:           logRequests(site, options.Log),
		ErrorLog:          slog.NewLogLogger(options.Log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      4 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- s.Serve(listener) }()
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if s.Shutdown(grace) != nil {
		options.Log.Warn("cutting off requests that did not finish")
		err = errors.Join(err, s.Close())
	}
	_ = handler.Shutdown(grace) // It says only that the time ran out.
	return err
}
