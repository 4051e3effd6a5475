#!/bin/sh
# Finds the system packages that are missing, says so, and installs them with apt; elsewhere it names the command.
# Usage: system-packages.sh build|test
set -eu

purpose=${1:?usage: system-packages.sh build|test}
missing=""

# need WHAT COMMAND... notes WHAT as missing unless COMMAND succeeds.
need() {
	what=$1
	shift
	"$@" >/dev/null 2>&1 || missing="$missing $what"
}

has_software_gl() {
	ls /usr/lib/*/dri/swrast_dri.so || ls /usr/lib*/dri/swrast_dri.so || ls /usr/lib/*/libgallium*.so || ls /usr/lib*/libgallium*.so
}

need "a-C-compiler" command -v "$(go env CC)"
case $(uname -s) in
Linux)
	need pkg-config command -v pkg-config
	for library in gl x11 xcursor xrandr xinerama xi xxf86vm xkbcommon wayland-client wayland-cursor wayland-egl egl gtk+-3.0; do
		need "$library" pkg-config --exists "$library"
	done
	if [ "$purpose" = test ]; then
		for program in Xvfb xdotool openbox; do
			need "$program" command -v "$program"
		done
		need software-OpenGL has_software_gl
	fi
	;;
esac
[ -n "$missing" ] || exit 0
echo "Missing for this $purpose:$missing" >&2

if command -v apt-get >/dev/null 2>&1; then
	packages="gcc libc6-dev pkg-config libgl1-mesa-dev libegl1-mesa-dev libgl1-mesa-dri xorg-dev libxkbcommon-dev libwayland-dev libgtk-3-dev"
	[ "$purpose" = build ] || packages="$packages xvfb xdotool openbox"
	as_root=""
	[ "$(id -u)" = 0 ] || as_root=sudo
	if [ -z "$as_root" ] || command -v sudo >/dev/null 2>&1; then
		echo "Installing with apt: $packages" >&2
		$as_root apt-get update
		# shellcheck disable=SC2086 # the list is meant to split
		exec $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $packages
	fi
	command="apt-get install $packages (as root)"
elif command -v dnf >/dev/null 2>&1; then
	command="sudo dnf install gcc pkgconf mesa-libGL-devel mesa-libEGL-devel libXcursor-devel libXrandr-devel libXinerama-devel libXi-devel libXxf86vm-devel libxkbcommon-devel wayland-devel gtk3-devel"
	[ "$purpose" = build ] || command="$command xorg-x11-server-Xvfb xdotool openbox mesa-dri-drivers"
elif command -v pacman >/dev/null 2>&1; then
	command="sudo pacman -S --needed gcc pkgconf mesa libxcursor libxrandr libxinerama libxi libxxf86vm libxkbcommon wayland gtk3"
	[ "$purpose" = build ] || command="$command xorg-server-xvfb xdotool openbox"
elif [ "$(uname -s)" = Darwin ]; then
	command="xcode-select --install"
elif [ "$(uname -s)" = Linux ]; then
	command="your package manager, for the development packages of those"
else
	command="pacman -S mingw-w64-ucrt-x86_64-gcc (in MSYS2)"
fi
echo "Install it with: $command" >&2
exit 1
