#!/bin/sh
# Copies the README and the manual into a new folder, with all that they link to, laid out as here so that the links work.
set -eu

folder=${1:?usage: manual.sh FOLDER}
rm -rf "$folder"
mkdir -p "$folder"
find README.md CHANGELOG.md docs examples/README.md examples/main-menu/fonts/OFL.txt -type f ! -name '*.go' ! -name '.*' |
	tar -cf - -T - | (cd "$folder" && tar -xof -)
