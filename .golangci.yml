version: "2"

linters:
  enable:
    [
      bodyclose,
      copyloopvar,
      depguard,
      errorlint,
      forbidigo,
      gocritic,
      misspell,
      nilerr,
      nolintlint,
      revive,
      unconvert,
      unparam,
      usestdlibvars,
    ]
  settings:
    misspell:
      ignore-rules: [titulo]
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: \.Raw$
          pkg: ^github\.com/chatplan/chatplan/plan/internal/rules$
          msg: only a load and a rebase write nodes without the rules; submit a change instead
    depguard:
      rules:
        # What goes into plan.wasm imports only what is known to be small.
        engine:
          list-mode: strict
          files:
            [
              "${config-path}/plan/**",
              "${config-path}/jsbridge/**",
              "${config-path}/wasm/*.go",
              "!**/plan/internal/describe/**",
              "!**/plan/internal/text/generate/**",
              "!**/plan/tools/**",
              "!$test",
              "!**/rulestest/**",
            ]
          allow:
            - runtime$
            - slices$
            - strconv$
            - strings$
            - syscall/js$
            - unicode
            - github.com/chatplan/chatplan/plan$
            - github.com/chatplan/chatplan/plan/lease$
            - github.com/chatplan/chatplan/plan/turn$
            - github.com/chatplan/chatplan/plan/internal
            - github.com/chatplan/chatplan/jsbridge$
        # The engine's layers, lowest first. Each imports only those listed before it, in its tests too.
        layer-base:
          files: ["${config-path}/plan/internal/{json,text,rank,charset,markdown}/**"]
          deny:
            - { pkg: github.com/chatplan/chatplan/plan/internal/record, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/rules, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/history, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/replicate, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/edit, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/agent, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/turns, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/transfer, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan$, desc: it is a higher layer }
        layer-record:
          files: ["${config-path}/plan/internal/record/**"]
          deny:
            - { pkg: github.com/chatplan/chatplan/plan/internal/rules, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/history, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/replicate, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/edit, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/agent, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/turns, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/transfer, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan$, desc: it is a higher layer }
        layer-rules:
          files: ["${config-path}/plan/internal/rules/**"]
          deny:
            - { pkg: github.com/chatplan/chatplan/plan/internal/history, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/replicate, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/edit, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/agent, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/turns, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/transfer, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan$, desc: it is a higher layer }
        layer-history:
          files: ["${config-path}/plan/internal/history/**"]
          deny:
            - { pkg: github.com/chatplan/chatplan/plan/internal/replicate, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/edit, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/agent, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/turns, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/transfer, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan$, desc: it is a higher layer }
        layer-replicate:
          files: ["${config-path}/plan/internal/replicate/**"]
          deny:
            - { pkg: github.com/chatplan/chatplan/plan/internal/edit, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/agent, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/turns, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/transfer, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan$, desc: it is a higher layer }
        layer-edit:
          files: ["${config-path}/plan/internal/edit/**"]
          deny:
            - { pkg: github.com/chatplan/chatplan/plan/internal/agent, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/turns, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/transfer, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan$, desc: it is a higher layer }
        layer-agent:
          files: ["${config-path}/plan/internal/agent/**"]
          deny:
            - { pkg: github.com/chatplan/chatplan/plan/internal/turns, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan/internal/transfer, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan$, desc: it is a higher layer }
        layer-turns:
          files: ["${config-path}/plan/internal/turns/**"]
          deny:
            - { pkg: github.com/chatplan/chatplan/plan/internal/transfer, desc: it is a higher layer }
            - { pkg: github.com/chatplan/chatplan/plan$, desc: it is a higher layer }
        layer-transfer:
          files: ["${config-path}/plan/internal/transfer/**"]
          deny:
            - { pkg: github.com/chatplan/chatplan/plan$, desc: it is a higher layer }
        hosts:
          files: ["${config-path}/host/**", "!**/host/internal/engine/native.go", "!$test"]
          deny:
            - pkg: github.com/chatplan/chatplan/jsbridge
              desc: hosts reach the engine only through host/internal/engine
        worker:
          files: ["${config-path}/host/{internal/routes,worker}/**", "!$test"]
          deny:
            - pkg: github.com/modelcontextprotocol
              desc: it is too large for the Worker
            - pkg: github.com/tetratelabs/wazero
              desc: it is too large for the Worker
            - pkg: modernc.org
              desc: it is too large for the Worker
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: ^plan/(load|internal/replicate/rebase|internal/rules/rules_test)\.go$
        linters: [forbidigo]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
