package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"wbpsm/model"
	"wbpsm/model/validate"
)

// finding is a diagnostic as --json gives it.
type finding struct {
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
		Args:  takes("PATH..."),
		RunE: func(command *cobra.Command, args []string) error {
			findings := []finding{}
			// A file that several others refer to is reported once.
			seen := map[finding]bool{}
			err := r.each(command.Context(), r.expand(args), func(in input) error {
				bundle, err := r.load(in)
				if err != nil {
					return err
				}
				for _, d := range validate.Bundle(bundle) {
					line, column := d.Position()
					f := finding{d.File.Path, line, column, d.Severity.String(), d.Check, d.Path, d.State, d.Message}
					key := f
					if key.File = filepath.Clean(f.File); seen[key] {
						continue
					}
					seen[key], findings = true, append(findings, f)
					if d.Severity == validate.Error || strict && d.Severity == validate.Warning {
						r.raise(Found)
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
			return r.json("  ").Encode(findings)
		},
	}
	command.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	command.Flags().BoolVar(&asJSON, "json", false, "print the findings as a JSON list")
	return command
}
