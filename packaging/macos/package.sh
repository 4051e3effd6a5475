#!/bin/sh
# Writes dist/macos/wbpsm.app, for Apple silicon and Intel alike, and a dmg of it. Run it with `make package-macos`.
set -eu
if [ "$(uname -s)" != Darwin ]; then
	echo "The macOS packages can be built only on a Mac: they need Apple's SDK and tools." >&2
	exit 1
fi
. packaging/release.sh

app=dist/macos/wbpsm.app
rm -rf dist/macos
mkdir -p $app/Contents/MacOS $app/Contents/Resources $work/wbpsm.iconset

# The oldest macOS that Go supports. It is also passed as flags, because Go's build cache ignores the variable.
export GOOS=darwin MACOSX_DEPLOYMENT_TARGET=12.0
export CGO_CFLAGS="-O2 -mmacosx-version-min=$MACOSX_DEPLOYMENT_TARGET" CGO_LDFLAGS="-mmacosx-version-min=$MACOSX_DEPLOYMENT_TARGET"
for GOARCH in arm64 amd64; do
	export GOARCH
	build_programs $work/$GOARCH
done
for program in wbpsm wbpsm-cli; do
	lipo -create -output $app/Contents/MacOS/$program $work/arm64/$program $work/amd64/$program
done

for side in 16 32 128 256; do
	sips -z $side $side icons/wbpsm.png --out $work/wbpsm.iconset/icon_${side}x$side.png >/dev/null
	sips -z $((side * 2)) $((side * 2)) icons/wbpsm.png --out $work/wbpsm.iconset/icon_${side}x$side@2x.png >/dev/null
done
cp icons/wbpsm.png $work/wbpsm.iconset/icon_512x512.png
iconutil -c icns -o $app/Contents/Resources/wbpsm.icns $work/wbpsm.iconset
cp app/licences/THIRD-PARTY.txt $app/Contents/Resources
sh packaging/manual.sh $app/Contents/Resources/manual
sed "s/@VERSION@/$VERSION/; s/@OLDEST@/$MACOSX_DEPLOYMENT_TARGET/" packaging/macos/Info.plist >$app/Contents/Info.plist

# An ad-hoc signature. Without one, macOS on Apple silicon reports the bundle as damaged.
codesign --force --sign - $app/Contents/MacOS/wbpsm-cli
codesign --force --sign - $app

ln -s /Applications dist/macos/Applications
hdiutil create -ov -volname wbpsm -fs HFS+ -format UDZO -srcfolder dist/macos "dist/wbpsm-$VERSION-macos-universal.dmg"
rm dist/macos/Applications
write_checksums
