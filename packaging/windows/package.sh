#!/bin/sh
# Writes the installer and the portable zip. Run it with `make package-windows`.
set -eu
. packaging/release.sh

export GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc
name=wbpsm-$VERSION-windows-$GOARCH
build_programs "$work/$name" "-H windowsgui"
# Resources are added after linking, since the linker takes them only from a file among the sources.
for program in wbpsm wbpsm-cli; do
	"$WINRES" patch --in packaging/windows/winres.json --file-version "$VERSION" --product-version "$VERSION" \
		--delete --no-backup "$work/$name/$program.exe"
done
cp app/licences/THIRD-PARTY.txt "$work/$name"
sh packaging/manual.sh "$work/$name/manual"
find "$work/$name" -exec touch -d "@$SOURCE_DATE_EPOCH" {} + 2>/dev/null || true

rm -f "dist/$name.zip"
(cd $work && find "$name" -type f | LC_ALL=C sort | zip -q -X -9 -@ -) >"dist/$name.zip"

"$WINRES" extract --dir $work/resources "$work/$name/wbpsm.exe"
cp $work/resources/*.ico $work/wbpsm.ico
cp packaging/windows/installer.nsi $work
# The uninstaller deletes files by name, and then the folders that are empty, deepest first.
# shellcheck disable=SC2016 # $INSTDIR is the installer's variable
(
	cd "$work/$name"
	find manual -type f | LC_ALL=C sort | sed 's/.*/Delete "$INSTDIR\/&"/'
	find manual -type d | LC_ALL=C sort -r | sed 's/.*/RMDir "$INSTDIR\/&"/'
) | sed 's,/,\\,g' >$work/delete-manual.nsh
makensis -V2 -WX -DVERSION="$VERSION" -DFILES="$name" $work/installer.nsi
mv $work/wbpsm-setup.exe "dist/$name-setup.exe"
write_checksums
