package export_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/webp"

	"wbpsm/app/internal/export"
	"wbpsm/canvas/palette"
	"wbpsm/persist/persisttest"
)

// webpFrame is one frame of a WebP, with the screen as a viewer shows it then. Its times are in milliseconds.
type webpFrame struct {
	at, length int
	area       image.Rectangle
	lossless   bool
	screen     *image.RGBA
}

// playWebP decodes an animation with Go's own decoder of still images, which shares no code with the encoder.
func playWebP(t *testing.T, data []byte) (frames []webpFrame) {
	number := func(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 }
	if string(data[8:16]) != "WEBPVP8X" || int(binary.LittleEndian.Uint32(data[4:])) != len(data)-8 || string(data[30:34]) != "ANIM" {
		t.Fatalf("the file starts with %q", data[:34])
	}
	screen, at := image.NewRGBA(image.Rect(0, 0, number(data[24:])+1, number(data[27:])+1)), 0
	for rest := data[44:]; len(rest) > 0; {
		chunk := rest[8:][:binary.LittleEndian.Uint32(rest[4:])]
		rest = rest[8+len(chunk):]
		still := chunk[16:]
		if bytes.HasPrefix(still, []byte("ALPH")) {
			still = slices.Concat([]byte("VP8X\x0a\x00\x00\x00\x10\x00\x00\x00"), chunk[6:12], still)
		}
		size := binary.LittleEndian.AppendUint32(nil, uint32(len(still)+4))
		decoded, err := webp.Decode(bytes.NewReader(slices.Concat([]byte("RIFF"), size, []byte("WEBP"), still)))
		persisttest.Must(t, err)
		area, op := decoded.Bounds().Add(image.Pt(2*number(chunk), 2*number(chunk[3:]))), draw.Over
		if chunk[15]&2 != 0 {
			op = draw.Src
		}
		if !area.In(screen.Rect) {
			t.Fatalf("a frame covers %v of %v", area, screen.Rect)
		}
		screen = &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect}
		draw.Draw(screen, area, decoded, image.Point{}, op)
		frames = append(frames, webpFrame{at, number(chunk[12:]), area, bytes.HasPrefix(still, []byte("VP8L")), screen})
		at += number(chunk[12:])
	}
	return frames
}

func shownAt(frames []webpFrame, at int) *image.RGBA {
	return frames[slices.IndexFunc(frames, func(f webpFrame) bool { return at < f.at+f.length })].screen
}

func TestAWebPShowsEachMomentOnATransparentGround(t *testing.T) {
	job := jobOf(t, strings.Replace(lamp, "[1, 0, 0, 1]", "[1, 0, 0, 0.5]", 1))
	job.Scale, job.FrameRate, job.Steps = 1, 10, steps(t, `{"Wait": 0.5}, {"TargetState": "On"}, {"Wait": 1.5}`)
	frames := playWebP(t, mustWrite(t, "webp", job).Data)
	for i, frame := range frames {
		left := margin + max(0, min(frame.at-500, 1000))/10
		for x := range frame.screen.Rect.Dx() {
			want := color.RGBA{}
			if x >= left && x < left+20 {
				want = color.RGBA{R: 128, A: 128}
			}
			if got := frame.screen.RGBAAt(x, margin+10); got != want {
				t.Fatalf("at %d ms column %d is %v", frame.at, x, got)
			}
		}
		if i > 0 && (frame.area.Dx() > 32 || frame.area.Dy() > 20) {
			t.Errorf("at %d ms the frame covers %v, far more than has changed", frame.at, frame.area)
		}
	}
	if last := frames[len(frames)-1]; len(frames) != 11 || last.at+last.length != 2100 {
		t.Errorf("it has %d frames in %d ms", len(frames), last.at+last.length)
	}
}

func TestAnAnimationHasTheChosenWidthRateAndGround(t *testing.T) {
	job := jobOf(t, lamp)
	job.Width, job.FrameRate, job.Opaque, job.Steps = 100, 30, true, steps(t, `{"TargetState": "On"}, {"Wait": 0.99}`)
	frames := playWebP(t, mustWrite(t, "webp", job).Data)
	last := frames[len(frames)-1]
	if last.screen.Rect.Dx() != 100 || last.at != 1000 || len(frames) != 31 || last.screen.RGBAAt(0, 0) != color.RGBA(palette.Dark.Stage) {
		t.Errorf("it is %v, and its frame %d starts at %d ms", last.screen.Rect, len(frames), last.at)
	}
	if length := playGIF(t, mustWrite(t, "gif", job).Data, func(int, *image.RGBA) {}); length != 103 {
		t.Errorf("the GIF takes %d hundredths", length)
	}
	job.FrameRate = 51
	if _, err := format(t, "webp").Write(t.Context(), job); err == nil {
		t.Error("51 frames a second are accepted")
	}
}

func TestPaintedArtIsLossyWhileItMovesAndExactAtRest(t *testing.T) {
	art, random := image.NewRGBA(image.Rect(0, 0, 240, 135)), rand.New(rand.NewPCG(1, 2))
	for i := range 240 * 135 {
		art.SetRGBA(i%240, i/240, color.RGBA{uint8(i%240 + random.IntN(12)), uint8(i/240 + random.IntN(12)), uint8(random.IntN(12)), 255})
	}
	var file bytes.Buffer
	persisttest.Must(t, png.Encode(&file, art))
	job := export.Job{Width: 240, FrameRate: 20, Steps: steps(t, `{"TargetState": "On"}, {"Wait": 1}`), Bundle: persisttest.Files{
		"art.png": file.String(),
		mainFile: `{"InitialState": "Off", "States": [{"StateName": "Off"}, {"StateName": "On", "CurveAtlasDuration": 0.2,
			"CurveAtlasBindings": [{"WidgetName": "Art", "Curve": "In", "Target": "RenderOpacity"}]}],
			"Curves": [{"Name": "In", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 0.5}, {"Time": 1, "Value": 1}]}]}],
			"Widget": {"Root": {"Width": 960, "Height": 540, "Fill": [0, 0, 0, 1],
				"Children": [{"Name": "Art", "Class": "Image", "Width": 960, "Height": 540, "Image": "art.png"}]}}}`,
	}.Load(t, mainFile)}
	frames := playWebP(t, mustWrite(t, "webp", job).Data)
	if last := frames[len(frames)-1]; frames[1].lossless || !bytes.Equal(last.screen.Pix, art.Pix) {
		t.Errorf("a moving frame is lossless: %v; the last, of %v, is lossless: %v", frames[1].lossless, last.screen.Rect, last.lossless)
	}
}

// cursorTip returns the topmost white pixel, which only the cursor has.
func cursorTip(screen *image.RGBA) (image.Point, bool) {
	for i := 0; i < len(screen.Pix); i += 4 {
		if bytes.Equal(screen.Pix[i:i+4], []byte{255, 255, 255, 255}) {
			return image.Pt(i%screen.Stride/4, i/screen.Stride), true
		}
	}
	return image.Point{}, false
}

func TestTheCursorMovesToWhatAStepPointsAt(t *testing.T) {
	const key = `"Class": "Button", "Width": 60, "Height": 40, "Fill": [1, 0, 0, 1], "HoveredBrush": {"Fill": [0, 1, 0, 1]}`
	job := jobOf(t, `{"InitialState": "A", "States": [{"StateName": "A"}], "Widget": {"Root": {"Width": 260, "Height": 100,
		"Children": [{"Name": "Left", `+key+`}, {"Name": "Right", "X": 200, `+key+`}]}}}`)
	job.Scale, job.Steps = 1, steps(t, `{"Wait": 1}, {"Pointer": "Enter", "WidgetName": "Left"}, {"Wait": 1},
		{"Pointer": "Leave"}, {"Pointer": "Enter", "WidgetName": "Right"}, {"Wait": 1},
		{"Pointer": "Down", "WidgetName": "Right"}, {"Pointer": "Up", "WidgetName": "Right"}, {"Wait": 1},
		{"Pointer": "Leave"}, {"Wait": 1}`)
	frames := playWebP(t, mustWrite(t, "webp", job).Data)
	left := image.Rect(0, 0, 60, 40).Add(image.Pt(margin, margin))
	right, between := left.Add(image.Pt(200, 0)), image.Rect(left.Max.X, 0, 200+margin, 100)
	for at, want := range map[int]image.Rectangle{1080: left, 1500: left, 1900: between, 2080: right, 3000: right, 400: {}, 4900: {}} {
		if tip, shown := cursorTip(shownAt(frames, at)); shown == want.Empty() || shown && !tip.In(want) {
			t.Errorf("at %d ms the cursor is at %v, not in %v", at, tip, want)
		}
	}
	tip, _ := cursorTip(shownAt(frames, 2900))
	if tip.Y > 0 && shownAt(frames, 3100).RGBAAt(tip.X-6, tip.Y-6).R <= shownAt(frames, 2900).RGBAAt(tip.X-6, tip.Y-6).R {
		t.Error("a click that takes no time shows no ring")
	}
	for i := 1; i < len(frames); i++ {
		before, wasShown := cursorTip(frames[i-1].screen)
		if now, shown := cursorTip(frames[i].screen); shown && wasShown && math.Abs(float64(now.X-before.X)) > 20 {
			t.Errorf("at %d ms the cursor jumps from %v to %v", frames[i].at, before, now)
		}
	}
}
