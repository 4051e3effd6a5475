# `make run` and `make test` need only Go, git and make: they install the system packages that are missing.

LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)/golangci-lint
EXE := $(shell go env GOEXE)

.PHONY: run build test lint bench generate clean

run: build ## Open the window; ARGS names files or a folder.
	bin/wbpsm$(EXE) $(ARGS)

build: ## Write bin/wbpsm and bin/wbpsm-cli.
	@sh packaging/system-packages.sh build
	go build -o bin/wbpsm$(EXE) .
	CGO_ENABLED=0 go build -o bin/wbpsm-cli$(EXE) ./app/cli/wbpsm-cli

test: ## Run every test, those on the real window too.
	@sh packaging/system-packages.sh test
	WBPSM_REAL_WINDOW=1 go test ./...

lint: $(LINT) ## Run gofmt, golangci-lint and go vet, on the tests too.
	@sh packaging/system-packages.sh build
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change:"; echo "$$unformatted"; exit 1; }
	$(LINT) run ./...
	go vet ./...

$(LINT):
	GOBIN="$(CURDIR)/$(dir $(LINT))" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

bench: ## Measure the figures in the manual. WBPSM_SHARED names the folder of outside machines, if there is one.
	go test -p 1 -run '^$$' -bench . ./runtime ./canvas/arrange ./canvas/gesture ./canvas/mock ./app/workspace
	go test -C .bench -run '^$$' -bench . .

generate: ## Rewrite the help text and the pages of the manual that come from the code.
	go generate ./...

clean:
	rm -rf bin dist .tools
