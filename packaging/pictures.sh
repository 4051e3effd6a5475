#!/bin/sh
# Takes the pictures of the manual, the README and the welcome page. Arguments name some of them, as in "pictures.sh card verify".
# The real window runs on a private display, with the files of packaging/pictures. Coordinates are pixels of that window.
set -eu

width=1440 height=860
# PACE is the seconds to wait after each click or key. A busy machine needs more.
pace=${PACE:-1}

work=$(mktemp -d)
server="" program=""
trap 'kill $program $server 2>/dev/null; wait; rm -rf "$work"' EXIT

Xvfb -noreset -displayfd 3 -screen 0 ${width}x${height}x24 -nolisten tcp 3>"$work/display" 2>/dev/null &
server=$!
until [ -s "$work/display" ]; do
	kill -0 "$server"
	sleep 0.2
done
DISPLAY=:$(cat "$work/display")
export DISPLAY

cp -R examples/main-menu "$work/Emberwake"
mkdir "$work/Menu" "$work/Cards"
cp packaging/pictures/Play.wbpsm.json "$work/Menu"
cp -R packaging/pictures/Card.* packaging/pictures/Shop.* examples/main-menu/images examples/main-menu/fonts "$work/Cards"

# pause [N] waits for N paces.
pause() { for _ in $(seq "${1:-1}"); do sleep "$pace"; done; }
point() { xdotool mousemove "$1" "$2" && pause; }
click() { xdotool mousemove "$1" "$2" sleep 0.3 click 1 && pause; }
press() { for key; do xdotool key "$key" && pause; done; }
drag() {
	xdotool mousemove "$1" "$2" sleep 0.3 mousedown 1 sleep 0.3 mousemove $((($1 + $3) / 2)) $((($2 + $4) / 2)) sleep 0.3 \
		mousemove "$3" "$4" sleep 0.3 mouseup 1
	pause
}

# open FOLDER [FILE] starts the window, with no preferences and no unsaved work from the last picture.
open() {
	home=$(mktemp -d "$work/home.XXXXXX")
	env -i DISPLAY="$DISPLAY" HOME="$home" XDG_RUNTIME_DIR="$home" FYNE_THEME=dark FYNE_SCALE=1 \
		bin/wbpsm "$work/$1" ${2:+"$work/$1/$2"} &
	program=$!
	window=$(timeout 60 xdotool search --sync --onlyvisible --name ' - wbpsm$')
	pause 2 # the window first takes its own size
	xdotool windowmove "$window" 0 0 windowsize "$window" $width $height windowfocus "$window"
	pause 3
}

close() {
	kill "$program"
	wait "$program" || true
	program=""
}

# save NAME WIDTH:HEIGHT:X:Y INPUT... crops a picture, and reduces it to 256 colours, since the program embeds it.
save() {
	name=$1 crop=$2
	shift 2
	ffmpeg -nostdin -loglevel error -y "$@" -frames:v 1 -compression_level 9 -update 1 -filter_complex \
		"trim=end_frame=1,crop=$crop,split[a][b];[a]palettegen=reserve_transparent=0[colours];[b][colours]paletteuse" "docs/pictures/$name.png"
}

# take NAME WIDTH:HEIGHT:X:Y
take() {
	pause 2
	save "$1" "$2" -f x11grab -draw_mouse 0 -video_size ${width}x${height} -i "$DISPLAY"
}

picture_showcase() {
	bin/wbpsm export --format webp examples/main-menu/Game.wbpsm.json --steps packaging/pictures/Showcase.wbptest.json -o docs/showcase.webp
}

picture_welcome() {
	bin/wbpsm export --format png -o "$work/title.png" examples/main-menu/Game.wbpwidget.json
	ffmpeg -nostdin -loglevel error -y -i "$work/title.png" -vf 'crop=1280:660:0:0,scale=800:-1' -q:v 3 -update 1 examples/picture.jpg
}

picture_window() {
	open Emberwake Game.wbpsm.json
	pause 8
	drag 1120 500 900 500
	drag 1200 385 1200 500
	click 620 355
	press Home
	take window 1440:860:0:0
	close
}

picture_button() {
	open Menu Play.wbpsm.json
	point 1280 193
	take button 1228:680:212:22
	close
}

picture_blueprint() {
	go run ./persist/unreal/uasset/uassettest/sample "$work/Unreal"
	open Unreal
	take blueprint 1440:812:0:22
	click 1336 117
	take proposal 480:470:480:195
	close
}

picture_card() {
	bin/wbpsm new --for "$work/Cards/Card.wbpwidget.json" "$work/Cards/Card.wbpsm.json" 2>/dev/null
	open Cards Shop.wbpsm.json
	press ctrl+7
	click 300 440
	press f
	click 300 488
	take card 1228:620:212:55
	close
}

picture_animate() {
	open Emberwake Card.wbpsm.json
	press ctrl+6
	click 60 309
	take animate 1440:812:0:22
	close
}

picture_verify() {
	# Without its blends, the button jumps.
	mkdir "$work/Cuts"
	grep -v '"BlendTime"' packaging/pictures/Play.wbpsm.json >"$work/Cuts/Play.wbpsm.json"
	open Cuts Play.wbpsm.json
	click 380 39
	click 300 520
	take verify 1228:812:212:22
	close
}

picture_requirements() {
	mkdir "$work/Required"
	{
		echo '{"Requirements": [
			{"Name": "A locked button takes no press", "Never": [{"Key": "Locked", "Comparison": "IsTrue"}, {"State": "Pressed"}]},
			{"Name": "It rests once the pointer leaves", "After": {"Pointer": "Leave"}, "Within": 1, "Then": [{"State": "Idle"}]}],'
		tail -n +2 packaging/pictures/Play.wbpsm.json
	} >"$work/Required/Play.wbpsm.json"
	open Required Play.wbpsm.json
	press ctrl+4
	click 465 110
	pause 2
	take requirements 908:540:212:22
	close
}

picture_diff() {
	open Menu Play.wbpsm.json
	click 580 295
	press w bracketright
	click 980 585
	press F2
	xdotool type Down
	press Return ctrl+5
	take diff 908:490:212:22
	close
}

picture_page() {
	bin/wbpsm export --format html -o "$work/Game.html" examples/main-menu/Game.wbpsm.json
	home=$(mktemp -d "$work/home.XXXXXX")
	browser=$(command -v chromium || command -v chromium-browser || command -v google-chrome)
	# The page is our own, and Chromium's sandbox refuses to run as root or in most containers.
	HOME=$home "$browser" --no-sandbox --test-type --no-first-run --disable-gpu --disable-background-networking --force-dark-mode \
		--user-data-dir="$home" --window-position=0,0 --window-size=1280,760 --app="file://$work/Game.html" >/dev/null 2>&1 &
	program=$!
	pause 15
	take page 1280:760:0:0
	close
}

[ $# -gt 0 ] || set -- showcase welcome window button blueprint card animate verify requirements diff page
for picture; do
	"picture_$picture"
done
