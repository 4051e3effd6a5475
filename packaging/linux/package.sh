#!/bin/sh
# Writes the deb, the rpm and the tarball for this machine's processor. Run it with `make package-linux`.
set -eu
. packaging/release.sh

GOARCH=$(go env GOARCH)
name=wbpsm-$VERSION-linux-$GOARCH
build_programs "$work/$name"
sh packaging/linux/gather.sh "$work/$name"
tar -C $work --sort=name --owner=0 --group=0 --numeric-owner --mode=go=u-w --mtime="@$SOURCE_DATE_EPOCH" -czf "dist/$name.tar.gz" "$name"

DESTDIR=$work/root PREFIX=/usr sh "$work/$name/install.sh" >/dev/null
# The C library that a program needs depends on the one that it was built against.
GLIBC=$(objdump -p "$work/$name/wbpsm" | sed -n 's/.* GLIBC_\([0-9.]*\)$/\1/p' | sort -V | tail -n 1)
export GOARCH GLIBC MAINTAINER="${MAINTAINER:-wbpsm}"
for format in deb rpm; do
	"$NFPM" package --config packaging/linux/nfpm.yaml --packager $format --target dist
done
write_checksums
