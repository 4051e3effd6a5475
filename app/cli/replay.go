package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"wbpsm/app/internal/follow"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/runtime/sim"
)

func (r *run) replayCommand() *cobra.Command {
	var machinePath, testPath string
	var showsLog bool
	command := &cobra.Command{
		Use:   "replay RECORDING",
		Short: "Replay a game's recording, and check that the same states are entered",
		Args:  requireArgs("RECORDING"),
		RunE: func(command *cobra.Command, args []string) error {
			if err := checkExtension(testPath, model.SequenceFile); err != nil {
				return err
			}
			source, err := r.findSource(args[0], machinePath)
			if err != nil {
				return err
			}
			live, err := r.replay(command.Context(), &follow.Tail{Path: args[0], Source: source}, showsLog)
			if err != nil {
				return err
			}
			if mismatches := live.Mismatches(); mismatches.Count > 0 {
				r.raiseStatus(Found)
				r.print("FAIL %s: %s", args[0], words.Count(mismatches.Count, "difference"))
			} else {
				r.print("ok   %s: %s, with the same states as in the game", args[0], sim.FormatTime(live.Now()))
			}
			if testPath == "" {
				return nil
			}
			return r.saveAsTest(command.Context(), live, testPath)
		},
	}
	command.Flags().StringVar(&machinePath, "machine", "", "the `file` that was packed; by default it is found by its name")
	command.Flags().StringVar(&testPath, "test", "", "also write the inputs as a test to this `file`")
	command.Flags().BoolVar(&showsLog, "log", false, "print the debugger's log")
	return command
}

func (r *run) findSource(recording, machinePath string) (*follow.Source, error) {
	resolver := persist.Resolver{Cache: &r.cache}
	if machinePath != "" {
		return follow.OpenSource(disk.FS{}.Abs(machinePath), resolver)
	}
	return follow.FindSource(recording, ".", resolver)
}

// replay plays a whole recording. It prints each version of the pack that is not the saved one, and each difference from the game.
func (r *run) replay(ctx context.Context, tail *follow.Tail, showsLog bool) (*sim.Live, error) {
	live := sim.NewLive(time.Now)
	live.OnGameEntry = func(entry sim.Entry) {
		if showsLog || entry.Kind == sim.Warned {
			r.print("%10s  %s: %s", sim.FormatTime(entry.Time), entry.Title, entry.Detail)
		}
	}
	play := func(update follow.Update, err error) error {
		for _, version := range update.Versions {
			if version.Match != follow.Saved {
				r.log("%s:%d: %s", tail.Path, version.Call.Line, version)
			}
		}
		for live.Follow(update.Batch, false); live.BehindGame() && ctx.Err() == nil; live.CatchUp() {
			if live.Paused() {
				return fmt.Errorf("%s: at %s: %s", tail.Path, sim.FormatTime(live.Now()), live.Notice())
			}
		}
		return cmp.Or(ctx.Err(), err)
	}
	for {
		update, err := tail.Read(nil)
		if err := play(update, err); err != nil {
			return nil, err
		}
		if update.IsLatest {
			return live, play(tail.Finish())
		}
	}
}

func (r *run) saveAsTest(ctx context.Context, live *sim.Live, path string) error {
	capture, err := live.Capture()
	if err != nil {
		return err
	}
	capture = capture.Shortened(ctx)
	test, err := capture.Sequence(ctx, disk.Reference(filepath.Dir(path), capture.Subject()))
	if err != nil {
		return err
	}
	if departure := capture.Departure(ctx); departure != "" {
		r.log("%s", departure)
	}
	text, err := persist.Encode(test, persist.LF)
	if err != nil {
		return err
	}
	return r.write(path, text)
}
