# `make run` and `make test` need only Go, git and make: they install the system packages that are missing.

HOST := $(shell go env GOHOSTOS)
ON_LINUX := $(if $(filter linux,$(HOST)),1)
EXE := $(shell go env GOEXE)

LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)/golangci-lint$(EXE)
NFPM_VERSION := v2.48.0
NFPM := .tools/nfpm-$(NFPM_VERSION)/nfpm
WINRES_VERSION := v0.3.3
WINRES := .tools/go-winres-$(WINRES_VERSION)/go-winres$(EXE)

# nodynamic keeps the WebP package to its own copy of libwebp, so that it loads no library and an export is the same everywhere.
export TAGS := nodynamic
# Fyne animates its text caret by redrawing the whole window, which would keep an idle window busy.
export WINDOW_TAGS := $(TAGS),no_animations

# The packages that start goroutines or share values between them.
RACED := ./app ./app/internal/export ./app/internal/workspace ./canvas/scene ./app/internal/journal ./app/internal/watch ./app/internal/publish ./app/internal/follow

# The packages that have files for the web player alone.
WASM_ONLY := ./app/internal/webpage/wasm ./runtime/widget/typeset

# The systems whose packages can be built on each kind of host.
PACKAGES_linux := linux windows
PACKAGES_windows := windows
PACKAGES_darwin := macos

.PHONY: run build play game run-game web-player test endure lint bench generate install uninstall package package-linux package-windows package-macos pictures clean
# Targets share the package manager and dist/SHA256SUMS, and Go uses every core by itself.
.NOTPARALLEL:

run: build ## Open the window; ARGS names files or a folder.
	bin/wbpsm$(EXE) $(ARGS)

build: web-player ## Write bin/wbpsm and bin/wbpsm-cli.
	@sh packaging/system-packages.sh build
	go build -tags $(WINDOW_TAGS) -o bin/wbpsm$(EXE) .
	CGO_ENABLED=0 go build -tags $(TAGS) -o bin/wbpsm-cli$(EXE) ./app/cli/wbpsm-cli

play: CFLAGS ?= -O2
play: ## Write bin/wbpsm-play, which runs a test's steps on the C runtime. It honours CC, CFLAGS and LDFLAGS.
	@mkdir -p bin
	$(CC) -std=c99 $(CFLAGS) -Iruntime/c/src runtime/c/play/*.c runtime/c/src/*.c $(LDFLAGS) -lm -o bin/wbpsm-play$(EXE)

game: ## Write bin/game/game, the sample game in C. It needs SDL2, and honours CC, CFLAGS and LDFLAGS.
	@sh packaging/system-packages.sh game
	CGO_ENABLED=0 go run -tags $(TAGS) ./app/cli/wbpsm-cli runtime game bin/game
	$(MAKE) -C bin/game

run-game: game ## Publish the example, and play it in the sample game.
	CGO_ENABLED=0 go run -tags $(TAGS) ./app/cli/wbpsm-cli publish examples/main-menu
	bin/game/game$(EXE) examples/main-menu/Content/Wbpsm/Game.wbpack

web-player: ## Compile the player of exported web pages to WebAssembly, for the programs to embed.
	sh packaging/web-player.sh

test: web-player ## Run every test, on Linux those on the real window and in a browser too.
	@sh packaging/system-packages.sh test
	WBPSM_REAL_WINDOW=$(ON_LINUX) WBPSM_BROWSER=$(ON_LINUX) go test -tags $(TAGS) -timeout 20m ./...

endure: web-player ## Give the window 20,000 random commands and gestures, and run the packages with goroutines under -race.
	@sh packaging/system-packages.sh build
	go test -tags $(TAGS) ./app -run RandomUse -endurance.steps 20000 -timeout 30m
	go test -tags $(TAGS) -race -timeout 30m $(RACED)

lint: $(LINT) ## Run gofmt, golangci-lint and go vet, on the tests too.
	@sh packaging/system-packages.sh build
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change:"; echo "$$unformatted"; exit 1; }
	$(LINT) run ./...
	go vet ./...
	GOOS=js GOARCH=wasm $(LINT) run $(WASM_ONLY)
	GOOS=js GOARCH=wasm go vet $(WASM_ONLY)

bench: web-player ## Measure the figures in the manual. WBPSM_SHARED names the folder of outside machines, if there is one.
	@sh packaging/system-packages.sh test
	WBPSM_REAL_WINDOW=$(ON_LINUX) WBPSM_BROWSER=$(ON_LINUX) go test -tags $(TAGS) -p 1 -run '^$$' -bench . ./persist ./runtime ./runtime/c ./runtime/tester/fuzz ./runtime/verify ./runtime/sim ./runtime/widget ./canvas/arrange ./canvas/gesture ./canvas/widgetview ./app/internal/proposal ./app/internal/publish ./app/internal/webpage ./app/internal/workspace ./app/cli ./app
	go test -C .bench -run '^$$' -bench . .

generate: ## Regenerate the derived files: help text, pages of the manual, the version and the licences.
	go generate ./...

install: build ## On Linux, install under PREFIX: ~/.local, or /usr/local for root. DESTDIR stages it elsewhere.
	sh packaging/linux/gather.sh bin
	sh bin/install.sh

uninstall: ## Remove what `make install` put under PREFIX.
	sh packaging/linux/install.sh --uninstall

package: ## Write into dist/ every package that this system can build, and their checksums.
	rm -rf dist
	$(MAKE) $(addprefix package-,$(PACKAGES_$(HOST)))

package-linux: $(NFPM)
	@sh packaging/system-packages.sh build
	NFPM=$(NFPM) sh packaging/linux/package.sh

package-windows: $(WINRES)
	@sh packaging/system-packages.sh windows
	WINRES=$(WINRES) sh packaging/windows/package.sh

package-macos:
	@sh packaging/system-packages.sh build
	sh packaging/macos/package.sh

pictures: build ## Take the manual's pictures from the real window, and the welcome page's, on Linux.
	@sh packaging/system-packages.sh pictures
	sh packaging/pictures.sh

$(LINT): TOOL = github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
$(NFPM): TOOL = github.com/goreleaser/nfpm/v2/cmd/nfpm@$(NFPM_VERSION)
$(WINRES): TOOL = github.com/tc-hib/go-winres@$(WINRES_VERSION)
$(LINT) $(NFPM) $(WINRES):
	GOBIN="$(CURDIR)/$(@D)" go install $(TOOL)

clean:
	rm -rf bin dist .tools app/internal/webpage/built/player.wasm.gz app/internal/webpage/built/wasm_exec.js
