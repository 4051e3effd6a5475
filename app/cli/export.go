package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"wbpsm/app/internal/export"
	"wbpsm/canvas/palette"
	"wbpsm/model"
)

// allFormat is the pseudo-format that selects [export.SaveAll].
var allFormat = export.Format{Name: "all", Title: "Everything for the third-party plugin; -o names a folder", TakesLossy: true}

func (r *run) exportCommand() *cobra.Command {
	var (
		formatName, stepsPath string
		light                 bool
		job                   export.Job
		names, lines          []string
	)
	for _, format := range append(export.Formats(), allFormat) {
		names = append(names, format.Name)
		lines = append(lines, fmt.Sprintf("  %-9s %s", format.Name, format.Title))
	}
	command := &cobra.Command{
		Use:   "export --format FORMAT FILE",
		Short: "Write a diagram, an animation, a web page, a pack, or a file for Unreal",
		Long:  "Write a diagram, an animation, a web page, a pack, or a file for Unreal. The formats:\n\n" + strings.Join(lines, "\n"),
		Args:  requireArgs("FILE"),
		RunE: func(command *cobra.Command, args []string) error {
			if strings.EqualFold(formatName, allFormat.Name) {
				return r.exportAll(command, args[0], job)
			}
			format, err := export.FormatByName(formatName)
			if err != nil {
				return fmt.Errorf("%w, or %s", err, allFormat.Name)
			}
			if err := checkExportFlags(command, format, job); err != nil {
				return err
			}
			if light {
				job.Colors = palette.Light
			}
			if job.Bundle, err = r.load(input{path: args[0]}); err != nil {
				return err
			}
			if light && !format.For(job.Bundle.Root.Document.FileKind()).TakesColors {
				return errors.New("a widget has no theme, so it takes no --light")
			}
			if stepsPath != "" {
				job.Steps, err = r.loadSteps(stepsPath)
				if err := errors.Join(err, export.CheckTarget(stepsPath, job.Path)); err != nil {
					return err
				}
			}
			if format.TakesScripts {
				load := func(path string) (*model.Bundle, error) { return r.load(input{path: path}) }
				job.Scripts = export.FindScripts(job.Bundle.Root, load)
			}
			if err := checkExportExtension(format, job.Path); err != nil {
				return err
			}
			return r.export(command.Context(), format, job)
		},
	}
	flags := command.Flags()
	flags.StringVar(&formatName, "format", "", "the `format`: "+strings.Join(names, ", "))
	flags.StringVarP(&job.Path, "output", "o", "", "write to this `file`, or for - to standard output, instead of into "+export.Folder)
	flags.StringVar(&stepsPath, "steps", "", "webp, gif: the test `file` to play, instead of a tour of the states")
	flags.BoolVar(&job.AsUnreal, "as-unreal", false, "webp, gif, pack: no blends, and Unreal's colour adjustment")
	flags.StringVar((*string)(&job.Curve), "curve", "", "curve: the `name` of the curve, where there are several")
	flags.BoolVar(&light, "light", false, "svg, png: use the light theme")
	flags.Float64Var(&job.Scale, "scale", 0, "png, webp, gif: how many `pixels` a unit takes")
	flags.IntVar(&job.Width, "width", 0, "webp, gif: the width in `pixels`, instead of a scale")
	flags.IntVar(&job.FrameRate, "fps", 0, "webp, gif: the `number` of frames a second, up to 50")
	flags.BoolVar(&job.Opaque, "opaque", false, "webp: a dark background instead of a transparent one")
	flags.BoolVar(&job.Lossy, "lossy", false, "write the export even if it cannot carry everything, and list what it loses")
	_ = command.MarkFlagRequired("format")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	return command
}

// checkExportFlags refuses a flag that would do nothing.
func checkExportFlags(command *cobra.Command, format export.Format, job export.Job) error {
	for _, flag := range []struct {
		name  string
		taken bool
	}{
		{"steps", format.TakesSteps}, {"as-unreal", format.TakesSteps || format.Name == "pack"}, {"curve", format.TakesCurve},
		{"light", format.TakesColors}, {"scale", format.TakesScale}, {"lossy", format.TakesLossy},
		{"width", format.TakesFrames}, {"fps", format.TakesFrames}, {"opaque", format.TakesBackground},
	} {
		if command.Flags().Changed(flag.name) && !flag.taken {
			return fmt.Errorf("the %s format takes no --%s", format.Name, flag.name)
		}
	}
	given := command.Flags().Changed
	switch {
	case given("scale") && !(job.Scale > 0):
		return errors.New("--scale must be more than 0")
	case given("width") && job.Width <= 0:
		return errors.New("--width must be more than 0")
	case given("fps") && job.FrameRate <= 0:
		return errors.New("--fps must be more than 0")
	case given("scale") && given("width"):
		return errors.New("give --scale or --width, not both")
	}
	return nil
}

func checkExportExtension(format export.Format, path string) error {
	if format.Name == "unreal" {
		return checkExtension(path, model.DefinitionFile) // this format can be opened as a definition
	}
	return checkExtension(path)
}

func (r *run) export(ctx context.Context, format export.Format, job export.Job) (err error) {
	job.Progress = func(fraction float64) { r.progress("%.0f%%", 100*fraction) }
	var result export.Result
	if job.Path == "-" {
		job.Path = ""
		result, err = format.Write(ctx, job)
		if err == nil {
			err = r.write("-", result.Data)
		}
	} else {
		var path string
		path, result, err = format.Save(ctx, job)
		if err == nil && job.Path == "" {
			r.print("%s", path)
		}
	}
	logEach(r, result.Losses)
	for _, note := range result.Notes {
		r.log("%s: %s", job.Bundle.Root.Path, note)
	}
	if err != nil && format.TakesCurve && job.Curve == "" && len(export.Curves(job.Bundle)) > 1 {
		return fmt.Errorf("%w, with --curve", err)
	}
	return err
}

func (r *run) exportAll(command *cobra.Command, path string, job export.Job) (err error) {
	if job.Path == "-" {
		return errors.New("the all format writes several files, so -o must name a folder")
	}
	if err := cmp.Or(checkExportFlags(command, allFormat, job), checkExtension(job.Path)); err != nil {
		return err
	}
	job.Bundle, err = r.loadMachine(path)
	if err != nil {
		return err
	}
	summary, err := export.SaveAll(command.Context(), job)
	for _, name := range summary.Files {
		r.print("%s", filepath.Join(summary.Folder, name))
	}
	logEach(r, summary.Losses)
	logEach(r, summary.Notes)
	return err
}
