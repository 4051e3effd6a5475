# shellcheck shell=sh
# Shared setup that each system's package.sh sources. Those scripts run in the project's root.

# A stale version or list of licences must not ship.
go run ./packaging/gen -check
sh packaging/web-player.sh

VERSION=$(sed -n 's/^ *Version *= *"\(.*\)".*/\1/p' FyneApp.toml)
# Files are dated by the commit, so that packaging it twice gives the same result.
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export VERSION SOURCE_DATE_EPOCH
umask 022

work=bin/package
rm -rf $work
mkdir -p $work dist
trap 'rm -rf $work' EXIT

# build_programs FOLDER [LINKER_FLAGS] builds both programs for GOOS and GOARCH. The flags apply only to the window program.
build_programs() {
	ending=$(go env GOEXE)
	CGO_ENABLED=1 go build -tags "$WINDOW_TAGS" -trimpath -ldflags "-s -w ${2:-}" -o "$1/wbpsm$ending" .
	CGO_ENABLED=0 go build -tags "$TAGS" -trimpath -ldflags "-s -w" -o "$1/wbpsm-cli$ending" ./app/cli/wbpsm-cli
}

write_checksums() (
	cd dist || exit
	if command -v sha256sum >/dev/null 2>&1; then sha256sum wbpsm*; else shasum -a 256 wbpsm*; fi >SHA256SUMS
)
