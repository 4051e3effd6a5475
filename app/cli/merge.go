package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"wbpsm/model"
	"wbpsm/model/diff"
	"wbpsm/model/words"
	"wbpsm/persist"
	"wbpsm/persist/disk"
)

type mergeOptions struct{ out, path, take string }

func (r *run) mergeCommand() *cobra.Command {
	var o mergeOptions
	command := &cobra.Command{
		Use:   "merge BASE OURS THEIRS",
		Short: "Bring together what two people did to one file",
		Args:  takes("BASE", "OURS", "THEIRS"),
		RunE:  func(command *cobra.Command, args []string) error { return r.merge(command.Context(), args, o) },
	}
	addOutputFlag(command, &o.out)
	command.Flags().StringVar(&o.path, "path", "", "the `file` that the three are versions of, as git's %P gives it")
	command.Flags().StringVar(&o.take, "take", "", "resolve every conflict for this `side`: ours or theirs")
	return command
}

func (r *run) merge(ctx context.Context, paths []string, o mergeOptions) error {
	take := slices.Index([]string{diff.Ours.String(), diff.Theirs.String()}, o.take)
	if o.take != "" && take < 0 {
		return fmt.Errorf("--take is %q; expected ours or theirs", o.take)
	}
	var versions [3]*persist.File
	for i, role := range []string{"base", "ours", "theirs"} {
		var err error
		if versions[i], err = o.read(paths[i], role); err != nil {
			return err
		}
	}
	base, ours, theirs, place := versions[0], versions[1], versions[2], cmp.Or(o.path, paths[1])
	merged, err := diff.Merge(base.Document, ours.Document, theirs.Document, func(doc model.Document) *model.Bundle {
		return persist.Resolver{Cache: &r.cache}.Bundle(place, doc, nil)
	})
	if err != nil {
		return fmt.Errorf("%s: %w", place, err)
	}
	for take >= 0 && len(merged.Unresolved()) > 0 && ctx.Err() == nil {
		merged = merged.Resolve(diff.Side(take), merged.Unresolved()...)
	}
	data := ours.Bytes
	if o.out != "" || !ours.Holds(merged.Document) {
		if data, err = persist.Encode(merged.Document, ours.LineEnding); err != nil {
			return &persist.Error{Path: place, Err: err}
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if theirs.HasComments {
		r.say("%s: warning: the comments of their version are dropped", place)
	}
	if err := r.rewrite(paths[1], ours, o.out, data); err != nil {
		return err
	}
	r.reportConflicts(place, merged)
	return nil
}

// read reads one of the three versions. Git hands them over under names that say nothing, and its base is empty
// where both sides added the file.
func (o mergeOptions) read(path, role string) (*persist.File, error) {
	data, err := disk.Read(path)
	if err != nil {
		return nil, err
	}
	if _, named := model.KindOfName(path); !named && role == "base" && len(data) == 0 {
		return &persist.File{}, nil
	}
	if o.path != "" {
		path = role + ":" + filepath.Base(o.path)
	}
	return persist.Parse(path, data)
}

func (r *run) reportConflicts(place string, merged *diff.Merged) {
	const mostLines = 5
	for _, conflict := range merged.Conflicts {
		verdict := "conflict"
		if conflict.Resolved {
			verdict = "took " + conflict.Taken.String()
		}
		r.say("%s: %s: %s", place, verdict, conflict)
		for side, changes := range conflict.Changes {
			for _, c := range changes[:min(len(changes), mostLines)] {
				r.say("  %-7s %s", diff.Side(side).String()+":", c)
			}
			if len(changes) > mostLines {
				r.say("  %-7s and %d more", diff.Side(side).String()+":", len(changes)-mostLines)
			}
		}
	}
	if left := len(merged.Unresolved()); left > 0 {
		r.raise(Found)
		r.say("%s: %s, where ours stands for now. Everything else is merged.", place, words.Count(left, "conflict"))
	}
}
