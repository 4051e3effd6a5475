#!/bin/sh
# Renders the example's images from the drawings in this folder, and cuts its font down to the Latin letters.
# It needs Debian's librsvg2-bin, pngquant, imagemagick, fonttools and fonts-vollkorn.
set -eu
cd "$(dirname "$0")"
images=../main-menu/images

for drawing in *.svg; do
	name=${drawing%.svg}
	case $name in
	# The sky is opaque, and a tenth of the size as a JPEG.
	sky) rsvg-convert "$drawing" | convert - -strip -quality 90 -sampling-factor 1x1 "$images/$name.jpg" ;;
	# A palette would put bands into soft light.
	glow | halo | beam | shade | shine | rays | panel | card) rsvg-convert "$drawing" -o "$images/$name.png" ;;
	*) rsvg-convert "$drawing" | pngquant --strip --speed 1 - >"$images/$name.png" ;;
	esac
done

pyftsubset /usr/share/fonts/truetype/vollkorn/Vollkorn-Bold.ttf --unicodes=20-17F,2010-2026 --layout-features=kern \
	--name-IDs='*' --no-hinting --output-file=../main-menu/fonts/Vollkorn-Bold.ttf
