# Needs Go, Node 20.20 or later, and make. It installs everything else.

# docs/architecture.md says what these flags save.
GO_WASM := GOOS=js GOARCH=wasm GOEXPERIMENT=nogreenteagc go build -trimpath -buildvcs=false -ldflags='-s -w' \
	-gcflags=all=-l -gcflags='github.com/chatplan/...=-l -d=variablemakethreshold=0' -gcflags=runtime= -gcflags=internal/...=
ENGINE := host/internal/binary/plan.wasm
ENGINE_SOURCES := go.mod Makefile $(shell find plan jsbridge wasm -name '*.go' ! -name '*_test.go' ! -path 'plan/tools/*')
ASSETS := host/cmd/chatplan/assets
NPM := node_modules/.package-lock.json
BIN := node_modules/.bin
TSX := $(BIN)/tsx
LINTER_VERSION := v2.15.0
LINTER := .cache/bin/golangci-lint-$(LINTER_VERSION)
# The folders of the Go tests that only `make test-all` runs.
GO_EXTRA = $(sort $(dir $(shell git grep --untracked -l '^//go:build extra' -- '*_test.go')))
FUZZTIME ?= 1m
# Left to itself, the fuzzer spends most of a short run shrinking inputs that found nothing.
FUZZ := -fuzztime $(FUZZTIME) -fuzzminimizetime 20x

.PHONY: build engine generate package demo assets server go-example worker pack run run-worker test test-all test-extra lint
.PHONY: simulate fuzz crash bench eval screenshot

# Building

build: package demo server go-example

engine: $(ENGINE)

$(ENGINE): $(ENGINE_SOURCES)
	$(GO_WASM) -o .cache/linked.wasm ./wasm
	go run ./wasm/compact .cache/linked.wasm $@

$(NPM): package-lock.json
	npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error

generate:
	go run ./web/build/generate web/src/generated

package: $(NPM) engine generate
	$(TSX) web/build/package.ts

demo: package
	$(TSX) web/demo/build.ts

# What bin/chatplan embeds. The source maps stay behind, so the lines that name them go.
assets: package
	mkdir -p $(ASSETS)
	cp $(ENGINE) $(ASSETS)/plan.wasm
	sed '/^\/\/# sourceMappingURL=/d' web/dist/chatplan.js > $(ASSETS)/chatplan.js
	sed '/^\/\/# sourceMappingURL=/d' web/dist/panel.js > $(ASSETS)/panel.js

server: assets
	go build -trimpath -o bin/chatplan ./host/cmd/chatplan

# The example embeds this folder, and does not compile without it.
go-example: server
	bin/chatplan assets web/examples/go/assets

worker: package
	$(TSX) host/worker/build.ts

pack: package
	$(TSX) web/build/pack.ts

# Running

run: build
	$(TSX) web/demo/serve.ts

run-worker: worker
	$(TSX) host/worker/serve.ts

# Checking

test: build worker
	$(TSX) tests/support/install.ts browser
	$(TSX) tests/servers/drivers/install.ts
	RAPID_SEED=1 go test ./...
	$(BIN)/playwright test --project unit --project browser

test-all: test test-extra

test-extra: build worker
	$(TSX) tests/support/install.ts browser extra
	$(if $(GO_EXTRA),RAPID_SEED=1 go test -tags extra $(addprefix ./,$(GO_EXTRA)))
	$(TSX) tests/servers/drivers/install.ts all
	go build -trimpath -o .cache/bin/ ./host/internal/hosttest/embeddedapp
	go -C web/examples/go-agents build -o $(CURDIR)/.cache/bin/go-stories ./internal/stories
	$(TSX) tests/agent/programs/install.ts
	$(BIN)/playwright test --project extra --project extra-servers

lint: go-example $(LINTER)
	$(LINTER) run --build-tags extra ./...
	cd web/examples/go-agents && $(CURDIR)/$(LINTER) run ./...
	GOOS=js GOARCH=wasm $(LINTER) run ./plan/... ./jsbridge/... ./wasm/... ./host/internal/routes/... ./host/worker/...
	$(BIN)/biome ci .
	$(BIN)/tsc
	$(BIN)/tsc -p web/src/server/cloudflare

$(LINTER):
	GOBIN=$(CURDIR)/.cache/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
	mv .cache/bin/golangci-lint $@

# Longer runs

simulate:
	go test ./tests/engine/simulation -run Converge -seeds 10000 -timeout 0
	go test ./tests/engine/simulation -run Restating -timeout 0 -args -seeds 10000 -first $$(date +%s)
	go test ./tests/engine/conformance ./plan ./plan/internal/markdown -run 'Random|RoundTrip|Goldmark' -rapid.checks 10000 -timeout 0

fuzz:
	go test ./plan -run '^$$' -fuzz FuzzToolInput $(FUZZ)
	go test ./plan -run '^$$' -fuzz FuzzImport $(FUZZ)
	go test ./plan/internal/json -run '^$$' -fuzz . $(FUZZ)
	go test ./jsbridge -run '^$$' -fuzz . $(FUZZ)
	go test ./tests/engine/simulation -run '^$$' -fuzz . $(FUZZ)

crash: build worker
	CHATPLAN_KILLS=100 $(BIN)/playwright test tests/browser/storage/kill.spec.ts tests/servers/durability.spec.ts --project browser

bench: build worker
	$(TSX) tests/measure/bench/main.ts

eval: package
	$(TSX) tests/measure/eval/main.ts

screenshot: build
	$(TSX) tests/browser/panel/screenshot.ts
	$(TSX) tests/browser/demo/screenshot.ts
