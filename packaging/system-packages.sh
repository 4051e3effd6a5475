#!/bin/sh
# Lists the missing system packages and installs them with apt. Without apt, it prints the command to run.
set -eu

purpose=${1:?usage: system-packages.sh build|test|game|pictures|windows}
missing="" apt="" dnf="" pacman="" msys="" brew=""

# from APT DNF PACMAN [MSYS2 [BREW]] names the packages that provide the requirements in the following "need" lines.
from() { from_apt=$1 from_dnf=$2 from_pacman=$3 from_msys=${4:-} from_brew=${5:-}; }

# need WHAT COMMAND... notes WHAT as missing unless COMMAND succeeds.
need() {
	what=$1
	shift
	"$@" >/dev/null 2>&1 && return
	missing="$missing $what"
	apt="$apt $from_apt" dnf="$dnf $from_dnf" pacman="$pacman $from_pacman" msys="$msys $from_msys" brew="$brew $from_brew"
	from "" "" ""
}

program() { need "$1" command -v "$1"; }

# shellcheck disable=SC2317,SC2329 # need calls it
has_software_gl() {
	ls /usr/lib/*/dri/swrast_dri.so || ls /usr/lib*/dri/swrast_dri.so || ls /usr/lib/*/libgallium*.so || ls /usr/lib*/libgallium*.so
}

need_compiler() {
	from "gcc libc6-dev" gcc gcc mingw-w64-ucrt-x86_64-gcc
	need a-C-compiler "$(go env CC)" --version
	[ "$(uname -s)" = Linux ] || return 0
	from pkg-config pkgconf pkgconf
	program pkg-config
	from "libgl1-mesa-dev libegl1-mesa-dev libgl1-mesa-dri xorg-dev libxkbcommon-dev libwayland-dev libgtk-3-dev" \
		"mesa-libGL-devel mesa-libEGL-devel libXcursor-devel libXrandr-devel libXinerama-devel libXi-devel libXxf86vm-devel libxkbcommon-devel wayland-devel gtk3-devel" \
		"mesa libxcursor libxrandr libxinerama libxi libxxf86vm libxkbcommon wayland gtk3"
	for library in gl x11 xcursor xrandr xinerama xi xxf86vm xkbcommon wayland-client wayland-cursor wayland-egl egl gtk+-3.0; do
		need "$library" pkg-config --exists "$library"
	done
}

need_display() {
	[ "$(uname -s)" = Linux ] || return 0
	from "xvfb xdotool openbox libgl1-mesa-dri" "xorg-x11-server-Xvfb xdotool openbox mesa-dri-drivers" "xorg-server-xvfb xdotool openbox mesa"
	program Xvfb
	program xdotool
	program openbox
	need software-OpenGL has_software_gl
	from x11-xkb-utils setxkbmap xorg-setxkbmap
	program setxkbmap
}

need_sdl() {
	from "gcc libc6-dev" gcc gcc mingw-w64-ucrt-x86_64-gcc
	need a-C-compiler "$(go env CC)" --version
	from pkg-config pkgconf pkgconf mingw-w64-ucrt-x86_64-pkgconf pkgconf
	program pkg-config
	from "libsdl2-dev libsdl2-image-dev libsdl2-ttf-dev" "SDL2-devel SDL2_image-devel SDL2_ttf-devel" "sdl2 sdl2_image sdl2_ttf" \
		"mingw-w64-ucrt-x86_64-SDL2 mingw-w64-ucrt-x86_64-SDL2_image mingw-w64-ucrt-x86_64-SDL2_ttf" "sdl2 sdl2_image sdl2_ttf"
	need SDL2 pkg-config --exists sdl2 SDL2_image SDL2_ttf
}

need_browser() {
	[ "$(uname -s)" = Linux ] || return 0
	from chromium chromium chromium
	need chromium sh -c 'command -v chromium || command -v chromium-browser || command -v google-chrome'
	# Debian packages the sandbox apart. Where user namespaces are off, as in most containers, only root can run Chromium without it.
	if [ "$(id -u)" != 0 ] && grep -qx ID=debian /etc/os-release && ! command -v google-chrome >/dev/null; then
		from chromium-sandbox "" ""
		need chromium-sandbox test -e /usr/lib/chromium/chrome-sandbox
	fi
}

# The C runtime is tested under the sanitizers, and with two more compilers.
need_c_tools() {
	[ "$(uname -s)" = Linux ] || return 0
	from gcc "libasan libubsan" gcc
	need sanitizers sh -c 'echo "int main(void) { return 0; }" | cc -x c -fsanitize=address,undefined -o /dev/null -'
	from g++ gcc-c++ gcc
	program g++
	from clang clang clang
	program clang
	from gcc-mingw-w64-x86-64-win32 mingw64-gcc mingw-w64-gcc
	program x86_64-w64-mingw32-gcc
}

case $purpose in
build)
	need_compiler
	;;
test)
	need_compiler
	need_display
	need_browser
	need_c_tools
	[ "$(uname -s)" != Linux ] || need_sdl
	;;
game)
	need_sdl
	;;
pictures)
	need_display
	need_browser
	from ffmpeg ffmpeg-free ffmpeg
	program ffmpeg
	;;
windows)
	from gcc-mingw-w64-x86-64-win32 mingw64-gcc mingw-w64-gcc mingw-w64-ucrt-x86_64-gcc mingw-w64
	program x86_64-w64-mingw32-gcc
	from nsis "mingw32-nsis mingw64-nsis" nsis mingw-w64-ucrt-x86_64-nsis makensis
	program makensis
	from zip zip zip zip zip
	program zip
	;;
*)
	echo "system-packages.sh: no such purpose: $purpose" >&2
	exit 2
	;;
esac
[ -n "$missing" ] || exit 0
echo "Missing from this system:$missing" >&2

case $(uname -s) in
Darwin)
	command="xcode-select --install"
	[ "$purpose" != windows ] && [ "$purpose" != game ] || command="brew install$brew"
	;;
MINGW* | MSYS*)
	command="pacman -S$msys (in MSYS2's UCRT64 shell)"
	;;
*)
	if command -v apt-get >/dev/null 2>&1; then
		as_root=""
		[ "$(id -u)" = 0 ] || as_root=sudo
		if [ -z "$as_root" ] || command -v sudo >/dev/null 2>&1; then
			echo "Installing with apt:$apt" >&2
			$as_root apt-get update
			# shellcheck disable=SC2086 # the list is meant to split
			exec $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $apt
		fi
		command="apt-get install$apt (as root)"
	elif command -v dnf >/dev/null 2>&1; then
		command="sudo dnf install$dnf"
	elif command -v pacman >/dev/null 2>&1; then
		command="sudo pacman -S --needed$pacman"
	else
		command="your package manager"
	fi
	;;
esac
echo "Install it with: $command" | tr -s ' ' >&2
exit 1
