#!/bin/sh
# Captures the README's images from the real window, on a private display. Coordinates are pixels of that window.
set -eu

width=1440 height=860
hover_state="625 330" button="1346 154" beside_button="1400 214"

work=$(mktemp -d)
started=""
# shellcheck disable=SC2086 # the list is meant to split
trap 'kill $started 2>/dev/null; wait; rm -rf "$work"' EXIT

Xvfb -noreset -displayfd 3 -screen 0 ${width}x${height}x24 -nolisten tcp 3>"$work/display" 2>/dev/null &
started=$!
until [ -s "$work/display" ]; do
	kill -0 "$started"
	sleep 0.2
done
DISPLAY=:$(cat "$work/display")
export DISPLAY

cp -R examples/main-menu "$work"

# The welcome page's picture of the showcase.
bin/wbpsm export --format png -o "$work/title.png" examples/main-menu/Game.wbpwidget.json
ffmpeg -nostdin -loglevel error -y -i "$work/title.png" -vf 'crop=1280:660:0:0,scale=800:-1' -q:v 3 -update 1 examples/picture.jpg

cp presets/Button.wbpsm.json "$work/main-menu"
env -i DISPLAY="$DISPLAY" HOME="$work" XDG_RUNTIME_DIR="$work" FYNE_THEME=dark FYNE_SCALE=1 bin/wbpsm "$work/main-menu" \
	"$work/main-menu/Button.wbpsm.json" &
started="$! $started"
window=$(timeout 60 xdotool search --sync --onlyvisible --name '^Button - wbpsm$')
xdotool windowmove "$window" 0 0 windowsize "$window" $width $height windowfocus "$window"
sleep 3

at=$beside_button
# glide "X Y" moves the pointer there as a hand would.
glide() {
	echo "$at $1" | awk '{
		for (i = 1; i <= 12; i++) {
			t = i / 12; t = t * t * (3 - 2 * t)
			printf "mousemove %d %d\nsleep 0.025\n", $1 + ($3 - $1) * t, $2 + ($4 - $2) * t
		}
	}' | xdotool -
	at=$1
}
press() { xdotool mousedown 1 sleep "$1" mouseup 1 sleep "$2"; }
grab() { ffmpeg -nostdin -loglevel error -y -f x11grab -framerate 20 -video_size ${width}x${height} -i "$DISPLAY" "$@"; }

glide "$beside_button"
sleep 2
grab -t 6 -c:v rawvideo "$work/film.nut" &
filming=$!
sleep 1
glide "$button"
sleep 0.8
press 0.6 0.7
press 0.3 0.7
glide "$beside_button"
wait $filming
ffmpeg -nostdin -loglevel error -y -i "$work/film.nut" -filter_complex \
	'crop=1228:536:212:22,split[a][b];[a]palettegen[colours];[b][colours]paletteuse=dither=none:diff_mode=rectangle' docs/button.gif

glide "$hover_state"
press 0.1 1
glide "$button"
sleep 3
grab -frames:v 1 -pix_fmt rgb24 -compression_level 9 -update 1 docs/window.png
