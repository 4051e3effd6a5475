package cli

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"wbpsm/app/internal/install"
)

func (r *run) runtimeCommand() *cobra.Command {
	const updates = "\n\nRun it again to update them. A file that you have changed is kept and listed, and gives status 1."
	writer := func(language, argument, short, long string, write func(string) (install.Report, error)) *cobra.Command {
		return &cobra.Command{
			Use: language + " " + argument, Short: short, Long: long + updates, Args: requireArgs(argument),
			RunE: func(_ *cobra.Command, args []string) error { return r.reportInstall(write(args[0])) },
		}
	}
	command := &cobra.Command{
		Use:   "runtime",
		Short: "Write the sources that play packs in a game",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			r.started = false
			return errors.New("name a runtime: c, game or unreal")
		},
	}
	command.AddCommand(
		writer("c", "DIR", "Write the C runtime into a folder",
			"Write the sources of the C runtime into a folder. Compile every .c file, and include wbpsm.h.", install.C),
		writer("game", "DIR", "Write a sample game, in C with SDL2, into a folder",
			"Write the sources of a game that plays any pack, with the C runtime and the built-in fonts. Run make there to build it.",
			install.SampleGame),
		writer("unreal", "PROJECT", "Install wbpsm's own plugin in an Unreal project",
			"Write the plugin's sources into Plugins/Wbpsm. PROJECT is a .uproject file, or its folder.", install.Unreal))
	return command
}

func (r *run) reportInstall(report install.Report, err error) error {
	r.printChanges(report.Changes)
	for _, kept := range report.Kept {
		r.raiseStatus(Found)
		r.log("kept %s: %s", filepath.FromSlash(kept.Name), kept.Reason)
	}
	if summary := report.Summary(); summary != "" {
		r.print("%s: %s", report.Folder, summary)
	}
	return err
}
