package cli

import "github.com/spf13/cobra"

// Version is the release. A test holds it equal to the one in FyneApp.toml.
const Version = "0.1.0"

const versionLine = "wbpsm " + Version

func (r *run) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run:   func(*cobra.Command, []string) { r.print(versionLine) },
	}
}
