package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/timeline"
)

type frameReport struct {
	Frame  float64
	State  string
	Tracks map[model.TrackName]string
	Clips  []timeline.ActiveClip
	Pose   map[model.PartName]tester.PartReport
	// Instances holds the state of each nested machine.
	Instances map[model.PartName]model.StateName `json:",omitempty"`
}

func (r *run) timelineCommand() *cobra.Command {
	var frame float64
	var asJSON bool
	command := &cobra.Command{
		Use:   "timeline FILE --frame N",
		Short: "Jump to a frame of a timeline, and print the state and the clips there",
		Args:  requireArgs("FILE"),
		RunE: func(_ *cobra.Command, args []string) error {
			bundle, err := r.load(input{path: args[0]}, model.TimelineFile)
			if err != nil {
				return err
			}
			player, err := timeline.Start(bundle, runtime.Options{})
			if err != nil {
				return err
			}
			r.warnOfUnknownFields(bundle)
			if err := player.Seek(frame); err != nil {
				return fmt.Errorf("%s: frame %v: %w", args[0], frame, err)
			}
			if asJSON {
				return r.jsonEncoder("  ").Encode(reportFrame(player))
			}
			r.printFrame(player)
			return nil
		},
	}
	command.Flags().Float64Var(&frame, "frame", 0, "the `frame` to jump to from the start")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON, which also has the pose")
	_ = command.MarkFlagRequired("frame")
	return command
}

func reportFrame(player *timeline.Player) frameReport {
	machine := player.Machine()
	var pose runtime.Pose
	player.Pose(&pose)
	report := frameReport{
		Frame: player.Frame(), State: model.Spell(machine.State()), Tracks: map[model.TrackName]string{},
		Clips: player.Clips(), Pose: tester.NewPoseReporter(machine.Program()).Report(pose.Looks, model.Vector{}),
		Instances: tester.InstanceStates(machine),
	}
	if machine.Program().IsGroup() {
		for _, track := range machine.Tracks() {
			report.Tracks[track.TrackName()] = model.Spell(track.State())
		}
	}
	return report
}

func (r *run) printFrame(player *timeline.Player) {
	machine := player.Machine()
	r.print("frame %v (%.3f s)", player.Frame(), machine.Time().Seconds())
	for _, track := range machine.Tracks() {
		if machine.Program().IsGroup() {
			r.print("track %s: %s", track.TrackName(), model.Spell(track.State()))
		} else {
			r.print("state %s", model.Spell(track.State()))
		}
	}
	for _, clip := range player.Clips() {
		more := ""
		if !model.IsNone(clip.Slot) {
			more = ", slot " + string(clip.Slot)
		}
		if phase := clip.Phase(); phase != "" {
			more += ", " + phase
		}
		r.print("clip %s: local frame %.6g, weight %.3g%s", model.Spell(clip.AnimationName), clip.LocalFrame, clip.Weight, more)
	}
}
