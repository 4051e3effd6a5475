#!/bin/sh
# Installs wbpsm from the folder that this script is in, or with --uninstall removes it.
# PREFIX says where: ~/.local, or /usr/local for root. DESTDIR stages the files for a package.
set -eu

id=app.wbpsm.editor
here=$(dirname "$0")
if [ "$(id -u)" = 0 ]; then usual=/usr/local; else usual=$HOME/.local; fi
prefix=${PREFIX:-$usual}
case $prefix in
/*) ;;
\~/*) prefix=$HOME/${prefix#??} ;;
*) prefix=$PWD/$prefix ;;
esac
root=${DESTDIR:-}$prefix
entry=share/applications/$id.desktop
manual=share/doc/wbpsm
# The manual's files differ between releases, so this lists those that were installed.
manual_list=$manual/.installed

# each_file ACTION calls ACTION with each file's mode, its name in this folder, and its path under the prefix.
each_file() {
	$1 755 wbpsm bin/wbpsm
	$1 755 wbpsm-cli bin/wbpsm-cli
	$1 644 THIRD-PARTY.txt $manual/THIRD-PARTY.txt
	$1 644 $id.desktop $entry
	$1 644 $id.xml share/mime/packages/$id.xml
	$1 644 wbpsm.png share/icons/hicolor/512x512/apps/$id.png
	$1 644 wbpsm.svg share/icons/hicolor/scalable/apps/$id.svg
}

put() {
	mkdir -p "$(dirname "$root/$3")"
	install -m "$1" "$here/$2" "$root/$3"
}

remove() { rm -f "$root/$3"; }

# each_page COMMAND... runs a command on the installed files of the manual.
each_page() { tr '\n' '\0' <"$root/$manual_list" | (cd "$root/$manual" && xargs -0 "$@"); }

put_manual() {
	(cd "$here/manual" && find . -type f | LC_ALL=C sort) >"$root/$manual_list"
	cp -R "$here/manual/." "$root/$manual"
	each_page chmod 644
	find "$root/$manual" -type d -exec chmod 755 {} +
}

remove_manual() {
	[ -f "$root/$manual_list" ] || return 0
	each_page rm -f
	rm "$root/$manual_list"
	find "$root/$manual" -mindepth 1 -type d -empty -delete
}

# The desktop's PATH may lack the prefix, so the desktop entry has the program's full path, escaped for that format.
name_the_program() {
	program=$(printf '%s\n' "$prefix/bin/wbpsm" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g; /[^A-Za-z0-9_./-]/s/.*/"&"/')
	{
		grep -v '^Exec=' "$here/$id.desktop"
		printf 'Exec=%s %%F\n' "$program"
	} >"$root/$entry"
}

# refresh TOOL FOLDER [FLAGS...] updates one of the desktop's caches. For staged files, the package manager does that.
refresh() {
	tool=$1 folder=$root/share/$2
	shift 2
	if [ -z "${DESTDIR:-}" ] && [ -d "$folder" ] && command -v "$tool" >/dev/null 2>&1; then
		XDG_DATA_HOME=$root/share "$tool" "$@" "$folder" || echo "$tool failed; the desktop may not show the change yet" >&2
	fi
}

umask 022
case $* in
"")
	each_file put
	remove_manual
	put_manual
	name_the_program
	echo "Installed wbpsm under $root"
	echo "To begin, read $prefix/$manual/README.md"
	case ${DESTDIR:+:$prefix/bin:}:$PATH: in
	*:"$prefix/bin":*) ;;
	*) echo "To run it by name, add $prefix/bin to PATH" ;;
	esac
	;;
--uninstall)
	if [ ! -e "$root/bin/wbpsm" ]; then
		echo "wbpsm is not installed under $root; set PREFIX as it was when installing" >&2
		exit 1
	fi
	each_file remove
	remove_manual
	rmdir "$root/$manual" 2>/dev/null || true
	echo "Removed wbpsm from $root"
	;;
*)
	echo "usage: [PREFIX=folder] [DESTDIR=folder] install.sh [--uninstall]" >&2
	exit 2
	;;
esac
refresh update-mime-database mime
refresh update-desktop-database applications
# An icon cache hides the icons that it does not list, so an existing cache is updated, but none is created.
[ ! -e "$root/share/icons/hicolor/icon-theme.cache" ] || refresh gtk-update-icon-cache icons/hicolor --quiet --force --ignore-theme-index
