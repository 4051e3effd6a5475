#!/bin/sh
# Copies the README and the manual into a new folder, with all that they link to, laid out as here so that the links work.
set -eu

folder=${1:?usage: manual.sh FOLDER}
rm -rf "$folder"
find README.md CHANGELOG.md docs examples/README.md examples/main-menu/fonts/OFL.txt -type f ! -name '*.go' ! -name '.*' |
	while read -r file; do
		mkdir -p "$folder/$(dirname "$file")"
		cp "$file" "$folder/$file"
	done
