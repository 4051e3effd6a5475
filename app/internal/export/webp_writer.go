package export

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"runtime"
	"time"

	"github.com/gen2brain/webp"
)

// webpWriter writes a looping WebP one frame at a time. If nothing changed, the previous frame is shown for longer.
//
// libwebp compresses each frame. Its Go package only writes still images, so the chunks that make them an animation are written here,
// as RFC 9649 describes them.
type webpWriter struct {
	size   image.Point
	deltas deltaBuilder
	// pending is the latest image. It is compressed once it is known how long it shows.
	pending *image.RGBA
	shown   time.Duration
	// compressing holds the frames that other goroutines are working on, in order.
	compressing []chan compressedFrame
	frames      []byte
	hasAlpha    bool
}

type compressedFrame struct {
	chunk []byte
	err   error
}

// webpQuality is libwebp's quality for the frames that are not lossless.
const webpQuality = 82

func newWebPWriter(size image.Point) animationWriter {
	return &webpWriter{size: size, pending: image.NewRGBA(image.Rectangle{Max: size})}
}

func (w *webpWriter) add(img *image.RGBA, length time.Duration) error {
	if !bytes.Equal(w.pending.Pix, img.Pix) {
		w.flush()
		copy(w.pending.Pix, img.Pix)
	}
	w.shown += length
	return w.collect(runtime.GOMAXPROCS(0))
}

// flush starts to compress the pending image.
func (w *webpWriter) flush() {
	if w.shown == 0 {
		return
	}
	frame, length, done := w.deltas.next(w.pending, w.shown), w.shown, make(chan compressedFrame, 1)
	w.compressing, w.shown = append(w.compressing, done), 0
	w.hasAlpha = w.hasAlpha || frame.blends || !w.pending.Opaque()
	go func() {
		chunk, err := frameChunk(frame, length)
		done <- compressedFrame{chunk, err}
	}()
}

// collect waits until no more than some frames are still being compressed.
func (w *webpWriter) collect(left int) error {
	for ; len(w.compressing) > left; w.compressing = w.compressing[1:] {
		frame := <-w.compressing[0]
		if frame.err != nil {
			return frame.err
		}
		w.frames = append(w.frames, frame.chunk...)
	}
	return checkAnimationSize(len(w.frames))
}

func (w *webpWriter) finish() ([]byte, error) {
	const isAnimated, hasAlpha = 0x02, 0x10
	w.flush()
	if err := w.collect(0); err != nil {
		return nil, err
	}
	header := []byte{isAnimated, 0, 0, 0}
	if w.hasAlpha {
		header[0] |= hasAlpha
	}
	file := appendChunk([]byte("WEBP"), "VP8X", appendUint24(header, w.size.X-1, w.size.Y-1))
	file = appendChunk(file, "ANIM", make([]byte, 6)) // a transparent background, and no end to the loop
	return appendChunk(nil, "RIFF", append(file, w.frames...)), nil
}

// frameChunk compresses a frame, and returns it as the chunk of an animation.
func frameChunk(frame deltaImage, length time.Duration) ([]byte, error) {
	const replaces = 0x02
	var still bytes.Buffer
	// Exact keeps the colours that a lossy frame has beneath its transparent blocks.
	options := webp.Options{Quality: webpQuality, Method: 2, Exact: true}
	if frame.lossless {
		options = webp.Options{Lossless: true, Quality: 25, Method: 2}
	}
	if err := webp.Encode(&still, frame.pixels, options); err != nil {
		return nil, err
	}
	// The still image has a header, and another for its size if it is lossy with alpha. A frame holds only the chunks that follow.
	const fileHeader, extendedHeader = 12, 18
	chunks := still.Bytes()[min(fileHeader, still.Len()):]
	if bytes.HasPrefix(chunks, []byte("VP8X")) {
		chunks = chunks[extendedHeader:]
	}
	if len(chunks) == 0 {
		return nil, errors.New("libwebp gave an empty frame")
	}
	area := frame.pixels.Rect
	header := append(appendUint24(nil, area.Min.X/2, area.Min.Y/2, area.Dx()-1, area.Dy()-1, int(length.Milliseconds())), 0)
	if !frame.blends {
		header[len(header)-1] = replaces
	}
	return appendChunk(nil, "ANMF", append(header, chunks...)), nil
}

// appendChunk appends a RIFF chunk. Its content must have an even length.
func appendChunk(out []byte, name string, content []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(append(out, name...), uint32(len(content))), content...)
}

func appendUint24(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = append(out, byte(n), byte(n>>8), byte(n>>16))
	}
	return out
}
