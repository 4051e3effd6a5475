package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"time"
	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// The frame rates of an animation. Browsers stretch a GIF's frame that is shorter than a fiftieth of a second to a tenth.
const (
	maxFrameRate    = 50
	screenFrameRate = 20
)

// animationWriter builds the file of an animation, one frame at a time.
type animationWriter interface {
	// add appends an image that is shown for a time. The caller may change the image afterwards.
	add(img *image.RGBA, length time.Duration) error
	finish() ([]byte, error)
}

// animationFormat is what differs between the kinds of moving picture.
type animationFormat struct {
	newWriter func(size image.Point) animationWriter
	// timeUnit is the precision with which the file holds the length of a frame.
	timeUnit time.Duration
	// asPlayerSees draws a cursor, and shows a screen without a margin or a caption.
	asPlayerSees bool
}

var (
	gifFormat  = animationFormat{newWriter: newGIFWriter, timeUnit: 10 * time.Millisecond}
	webpFormat = animationFormat{newWriter: newWebPWriter, timeUnit: time.Millisecond, asPlayerSees: true}
)

func writeGIF(ctx context.Context, job Job) (Result, error) {
	job.Opaque = true // a GIF has no partly transparent pixels, which soft edges and fades need
	return gifFormat.write(ctx, job)
}

func (a animationFormat) write(ctx context.Context, job Job) (result Result, _ error) {
	if job.FrameRate < 0 || job.FrameRate > maxFrameRate {
		return result, fmt.Errorf("the frame rate is %d; expected 1 to %d", job.FrameRate, maxFrameRate)
	}
	f, isTour, err := scriptOf(ctx, job, &result)
	if err != nil {
		return result, err
	}
	length, err := f.length()
	if err != nil {
		return result, err
	}
	c := newFrameRenderer(f.program.PartTree(), job, a.asPlayerSees)
	rate := cmp.Or(job.FrameRate, maxFrameRate)
	if c.isScreen {
		rate = cmp.Or(job.FrameRate, screenFrameRate)
	}
	interval := time.Second / time.Duration(rate)
	// A first run finds how far the parts move, so that the image can include them, and where the cursor has to be.
	refusals, err := f.play(ctx, interval, func(m runtime.Machine, player playerState) error { c.measure(m, player); return ctx.Err() })
	if err != nil {
		return result, err
	}
	if len(refusals) > 0 && !isTour {
		result.addNote("A request was refused in step %s.", joinNames(refusals))
	}
	result.addWidgetLosses(c.tree)
	for _, reason := range slices.Sorted(maps.Keys(c.missingImages)) {
		result.addLoss(c.tree.File, "%s", reason)
	}
	if len(result.Losses) > 0 && !job.Lossy {
		return result, nil // the export is refused, so the user need not wait for its frames
	}
	if err := c.setSize(job, isTour && !c.isScreen); err != nil {
		return result, err
	}
	out, elapsed := a.newWriter(c.pixels.Rect.Size()), time.Duration(0)
	_, err = f.play(ctx, interval, func(m runtime.Machine, player playerState) error {
		// Rounding the start and the end, and not the length, keeps the errors from adding up.
		start := elapsed.Round(a.timeUnit)
		elapsed += interval
		if job.Progress != nil && ctx.Err() == nil {
			job.Progress(min(1, float64(elapsed)/float64(length+interval)))
		}
		return cmp.Or(ctx.Err(), out.add(c.render(m, player), elapsed.Round(a.timeUnit)-start))
	})
	if err == nil {
		result.Data, err = out.finish()
	}
	return result, err
}

// checkAnimationSize returns an error if an animation's file has grown beyond the limit.
func checkAnimationSize(bytes int) error {
	if bytes > model.MaxFileBytes {
		return fmt.Errorf("the file is over the %w of %d MiB; use a smaller size or fewer steps", persist.ErrLimit, model.MaxFileBytes>>20)
	}
	return nil
}

// scriptOf returns the job's steps, or else those of the test that it exports, or else a tour.
func scriptOf(ctx context.Context, job Job, result *Result) (f script, isTour bool, err error) {
	bundle, sequence := job.Bundle, job.Steps
	if own, ok := bundle.Root.Document.(*model.Sequence); ok {
		if err := tester.CheckRunnable(bundle); err != nil {
			return f, false, err
		}
		if bundle, err = tester.Subject(bundle); err != nil {
			return f, false, err
		}
		sequence = cmp.Or(sequence, own)
	}
	options := runtime.Options{AsUnreal: job.AsUnreal}
	if sequence != nil {
		options.InitialState = sequence.InitialState
	}
	program, err := runtime.Compile(bundle, options)
	switch {
	case err != nil:
		return f, false, err
	case program.Widget() == nil || program.Widget().Root == nil:
		return f, false, errors.New("it has no widget with parts, so there is nothing to show")
	case sequence == nil:
		f, missed, err := tour(ctx, bundle, job.AsUnreal)
		if len(missed) > 0 {
			result.addNote("The tour does not show %s: the machine does not stay there, or the %v s ran out. Export a test instead.",
				joinNames(missed), maxAnimationLength.Seconds())
		}
		if program.PartTree().HasMachines() {
			result.addNote("The tour only points at and clicks nested widgets. Export a test to show their other states.")
		}
		return f, true, err
	case slices.ContainsFunc(sequence.Steps, func(s model.Step) bool { return s.Wait != nil }):
		return script{program, sequence.Steps}, false, nil
	}
	result.addNote("The test never waits, so each step is shown until it comes to rest.")
	f, err = insertWaits(ctx, program, sequence.Steps)
	return f, false, err
}
