package cli

import (
	"bytes"
	"errors"

	"github.com/spf13/cobra"

	"wbpsm/persist"
)

func (r *run) fmtCommand() *cobra.Command {
	var check bool
	var out string
	command := &cobra.Command{
		Use:   "fmt PATH...",
		Short: "Rewrite files in the canonical form",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			inputs := r.expand(args)
			if out != "" && len(inputs) > 1 {
				return errors.New("-o takes the result of one file, but there are " + count(len(inputs), "file"))
			}
			return r.each(command.Context(), inputs, func(in input) error { return r.format(in.path, out, check) })
		},
	}
	command.Flags().BoolVar(&check, "check", false, "write nothing; list the files that would change, and exit with 1 if there are any")
	command.Flags().StringVarP(&out, "output", "o", "", "write the result to this `file` instead; - is standard output")
	command.MarkFlagsMutuallyExclusive("check", "output")
	return command
}

func (r *run) format(path, out string, check bool) error {
	file, err := persist.Read(path)
	if err != nil {
		return err
	}
	data, err := persist.Encode(file.Document, file.LineEnding)
	if err != nil {
		return &persist.Error{Path: path, Err: err}
	}
	switch {
	case out == "" && bytes.Equal(data, file.Bytes):
		return nil
	case check:
		r.raise(Found)
		r.print("%s", path)
		return nil
	case out == "":
		out = path
	}
	if file.HasComments {
		r.say("%s: warning: the canonical form has no comments, so they are dropped", path)
	}
	return r.write(out, data)
}
