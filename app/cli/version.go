package cli

import "github.com/spf13/cobra"

const versionLine = "wbpsm " + Version

func (r *run) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run:   func(*cobra.Command, []string) { r.print(versionLine) },
	}
}
