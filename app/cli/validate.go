package cli

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/validate"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal/project"
)

type problemJSON struct {
	File         string
	Line, Column int
	Severity     string
	Check        string
	Path         model.Path
	State        model.StateName
	Message      string
}

func (r *run) validateCommand() *cobra.Command {
	var strict, asJSON bool
	command := &cobra.Command{
		Use:   "validate PATH...",
		Short: "List what is wrong with files, or with every file beneath a folder",
		Args:  requireArgs("PATH..."),
		RunE: func(command *cobra.Command, args []string) error {
			problems := []problemJSON{}
			// A file that several others refer to is reported once.
			seen, described := map[problemJSON]bool{}, map[string]bool{}
			err := r.forEachInput(command.Context(), r.expand(args), func(in input) error {
				bundle, err := r.load(in)
				if err != nil {
					return err
				}
				bundle.Project = r.projectNames(command.Context(), bundle.Root)
				for _, file := range bundle.Files {
					path := disk.FS{}.Abs(file.Path)
					if _, isWidget := file.Document.(*model.Widget); isWidget && model.IsAssetFile(path) && !described[path] {
						described[path] = true
						for _, approximation := range file.Approximations() {
							r.log("%s: approximate: %s", file.Path, approximation.Sentence)
						}
					}
				}
				for _, d := range validate.Bundle(bundle) {
					line, column := d.Position()
					f := problemJSON{d.File.Path, line, column, d.Severity.String(), d.Check, d.Path, d.State, d.Message}
					key := f
					key.File = filepath.Clean(f.File)
					if seen[key] {
						continue
					}
					seen[key] = true
					problems = append(problems, f)
					if d.Severity == validate.Error || strict && d.Severity == validate.Warning {
						r.raiseStatus(Found)
					}
					if !asJSON {
						r.print("%s", d)
					}
				}
				return nil
			})
			if err != nil || !asJSON {
				return err
			}
			return r.jsonEncoder("  ").Encode(problems)
		},
	}
	command.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	command.Flags().BoolVar(&asJSON, "json", false, "print the problems as a JSON list")
	return command
}

// projectNames returns what the Unreal project of a definition declares, or nil if it is in none. Listing a large project
// takes a while, so that is done once, and only for a definition that has a tag or an input asset.
func (r *run) projectNames(ctx context.Context, file *model.File) *model.ProjectNames {
	needed := false
	for _, space := range []field.Namespace{field.Tags, field.Assets} {
		field.EachName(file.Document, space, func(field.Use) { needed = true })
	}
	if !needed || file.Document.FileKind() != model.DefinitionFile {
		return nil
	}
	top, ok := r.projects.Top(filepath.Dir(disk.FS{}.Abs(file.Path)))
	if !ok {
		return nil
	}
	if r.names == nil || r.names.Folder != top.Folder {
		var lister project.Lister
		assets, listErr := lister.Assets(ctx, top)
		names, err := lister.Names(ctx, top, assets)
		if err := cmp.Or(listErr, err); err != nil && ctx.Err() == nil {
			r.log("warning: the project's tags and input assets may be incomplete: %v", err)
		}
		r.names = names
	}
	return r.names
}
