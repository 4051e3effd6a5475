// Package cli is the command line. It needs no display, and imports neither Fyne nor cgo.
//
// It is internal to the application, and not part of the public API.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/persist"
	"wbpsm/persist/unreal/project"
)

// Status is an exit status. A higher one is more serious.
type Status int

// The exit statuses.
const (
	Success   Status = iota
	Found            // the command ran and found a problem or a difference
	CannotRun        // wrong usage, an unreadable file, or input over a limit
)

// Main runs the command line of this process.
func Main() Status {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	// A second Ctrl+C ends the process, even while it waits on a pipe or a slow drive.
	context.AfterFunc(ctx, stop)
	stdout, stderr := os.Stdout, os.Stderr
	os.Stdout, os.Stderr = orNullDevice(stdout), orNullDevice(stderr)
	return Run(ctx, os.Args[1:], stdout, stderr)
}

// orNullDevice replaces a standard stream that cannot be examined, as when a Windows service starts the program without one.
// The WebP package examines both streams, and would refuse to work.
func orNullDevice(stream *os.File) *os.File {
	if _, err := stream.Stat(); err != nil {
		if null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0); err == nil {
			return null
		}
	}
	return stream
}

// Run runs one command line. Results go to stdout, and messages to stderr.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) Status {
	r := &run{stdout: stdout, stderr: stderr, terminal: isTerminal(stderr), progressAt: time.Now()}
	defer r.clearProgress()
	root := r.rootCommand()
	root.SetArgs(append([]string{}, args...))
	command, err := root.ExecuteContextC(ctx)
	if errors.Is(err, context.Canceled) {
		r.fail(errors.New("interrupted"))
	} else if err != nil {
		r.fail(err)
		if !r.started {
			r.log("Run '%s --help' for usage.", command.CommandPath())
		}
	}
	return r.status
}

// Handles reports whether arguments are for the command line. Files, a folder or nothing are for the window.
func Handles(args []string) bool {
	if len(args) == 0 {
		return false
	}
	first := args[0]
	isCommand := slices.ContainsFunc((&run{}).rootCommand().Commands(), func(c *cobra.Command) bool { return c.Name() == first })
	if isCommand || strings.HasPrefix(first, "-") || strings.HasPrefix(first, "__complete") {
		return true
	}
	// A bare word that is no file is a mistyped command.
	_, err := os.Stat(first)
	return err != nil && !strings.ContainsAny(first, `./\`)
}

type run struct {
	stdout, stderr io.Writer
	status         Status
	// started is set once the arguments have passed validation.
	started bool
	cache   persist.Cache
	index   persist.Index
	// artFolders holds the values of --art.
	artFolders []string
	projects   project.Finder
	// names belongs to the Unreal project that was listed last.
	names *model.ProjectNames

	// terminal is set if stderr is a terminal. Progress was last printed there at progressAt, and took progressWidth bytes.
	terminal      bool
	progressAt    time.Time
	progressWidth int
}

func (r *run) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "wbpsm",
		Short: "Edit, check and run the state machines behind game UI animation",
		Long: "Edit, check and run the state machines behind game UI animation.\n\n" +
			"With files, a folder or nothing, wbpsm opens its window; wbpsm-cli has only the commands.\n" +
			"Exit status: 0 success, 1 it found something, 2 it could not run.",
		Version:       Version,
		SilenceErrors: true,
		SilenceUsage:  true,
		// Cobra validates flags only after this hook, so they are validated here to report them as usage errors.
		PersistentPreRunE: func(command *cobra.Command, args []string) error {
			err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups(), refuseEmpty(command, args))
			r.started = err == nil
			return err
		},
		RunE: func(*cobra.Command, []string) error {
			r.started = false
			return errors.New("name a command")
		},
	}
	root.SetVersionTemplate(versionLine + "\n")
	root.SetOut(r.stdout)
	root.SetErr(r.stderr)
	root.AddCommand(r.newCommand(), r.validateCommand(), r.fmtCommand(), r.simulateCommand(), r.testCommand(), r.fuzzCommand(),

		r.replayCommand(), r.timelineCommand(), r.layoutCommand(), r.exportCommand(), r.importCommand(), r.versionCommand(),
		r.verifyCommand(), r.diffCommand(), r.mergeCommand(), r.schemaCommand(), r.texturesCommand(),
		r.publishCommand(), r.runtimeCommand())
	r.addArtFlag(root, "validate", "export", "import", "textures", "publish")
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		// Without this, an unknown topic exits with status 0.
		help.Args = func(_ *cobra.Command, topic []string) error {
			_, _, err := root.Find(topic)
			return err
		}
	}
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		// Without this, an unknown shell gets the help text in place of a script.
		completion.RunE = func(*cobra.Command, []string) error { return errors.New("name a shell: bash, fish, powershell or zsh") }
	}
	return root
}

// refuseEmpty rejects empty arguments, which usually come from an unset shell variable. An empty -o would rewrite the input.
func refuseEmpty(command *cobra.Command, args []string) (err error) {
	if at := slices.Index(args, ""); at >= 0 && !command.Hidden {
		err = fmt.Errorf("argument %d is empty", at+1)
	}
	command.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Value.String() == "" {
			err = fmt.Errorf("the value of --%s is empty", flag.Name)
		}
	})
	return err
}

// requireArgs checks a command's arguments against their names. The last may be repeated if it ends in "...".
func requireArgs(names ...string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == len(names) || len(args) > len(names) && strings.HasSuffix(names[len(names)-1], "...") {
			return nil
		}
		return fmt.Errorf("%s takes %s, but got %s", command.Name(), strings.Join(names, " "), words.Count(len(args), "argument"))
	}
}

const versionLine = "wbpsm " + Version

func (r *run) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run:   func(*cobra.Command, []string) { r.print(versionLine) },
	}
}
