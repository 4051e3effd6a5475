package cli

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"wbpsm/app/internal/publish"
	"wbpsm/app/internal/written"
	"wbpsm/model/validate"
	"wbpsm/model/xslices"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/runtime"
)

func (r *run) publishCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "publish FOLDER",
		Short: "Pack every runnable file of a project for its game",
		Long: "Pack every definition, group, timeline and screen of a project into its Content/Wbpsm folder.\n\n" +
			"The project is the nearest folder at or above FOLDER that has a .uproject file, or else FOLDER itself.\n" +
			"A file with errors keeps its last good pack, and gives status 1. The packs of files that are gone are removed.\n" +
			"Unreal's textures and fonts, which a pack only names, are written into Saved/Wbpsm/Art for the sample game.",
		Args: requireArgs("FOLDER"),
		RunE: func(command *cobra.Command, args []string) error {
			if err := requireFolder(args[0]); err != nil {
				return err
			}
			publisher := publish.New(publish.Root(args[0]), persist.Resolver{ArtFolders: r.artFolders})
			report, err := publisher.Publish(command.Context())
			r.printChanges(report.Changes)
			r.logFailures(report.Failures)
			for _, missing := range report.MissingFiles {
				r.log("wbpsm: warning: %s", missing)
			}
			if report.ArtErr != nil {
				r.logError("wbpsm: warning: the sample game will lack some art: ", report.ArtErr)
			}
			r.print("%s: %s", report.Folder, report.Summary())
			return err
		},
	}
}

// logFailures prints each cause once, however many files it affects, and then the files.
func (r *run) logFailures(failures []publish.Failure) {
	var problems []string
	for _, failure := range xslices.DistinctBy(failures, func(f publish.Failure) string { return f.Err.Error() }) {
		if len(failure.Problems) == 0 {
			r.fail(failure.Err)
		}
		problems = append(problems, xslices.Map(failure.Problems, validate.Diagnostic.String)...)
	}
	if len(problems) > 0 {
		r.fail(&runtime.InvalidError{Problems: xslices.Distinct(problems)})
	}
	for _, failure := range failures {
		r.log("%s: not published", failure.Path)
	}
}

func requireFolder(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() {
		err = errors.New("expected a folder; to pack one file, use export --format pack")
	}
	return disk.FileError(path, err)
}

func (r *run) printChanges(changes written.Changes) {
	for _, name := range changes.Written {
		r.print("wrote %s", filepath.FromSlash(name))
	}
	for _, name := range changes.Removed {
		r.print("removed %s", filepath.FromSlash(name))
	}
}
