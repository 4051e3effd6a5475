#!/bin/sh
# Compiles the player of exported web pages into the folder that the programs embed. Run it with `make web-player`.
set -eu

built=app/internal/webpage/built
mkdir -p .tools
GOOS=js GOARCH=wasm CGO_ENABLED=0 go build -trimpath -buildvcs=false -ldflags "-s -w" -o .tools/player.wasm ./app/internal/webpage/wasm

# Go's cache makes an unchanged build quick, but compressing takes seconds.
if ! gzip -dc $built/player.wasm.gz 2>/dev/null | cmp -s - .tools/player.wasm; then
	gzip -9nc .tools/player.wasm >.tools/player.wasm.gz
	mv .tools/player.wasm.gz $built
fi
cat "$(go env GOROOT)/lib/wasm/wasm_exec.js" >$built/wasm_exec.js
