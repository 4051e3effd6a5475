// Package cli is the command line. It needs no display, and reaches neither Fyne nor cgo.
//
// It is part of the application's interior, not of the offered API.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wbpsm/persist"
	"wbpsm/persist/disk"
)

// Status is an exit status. A graver one is greater.
type Status int

// The exit statuses.
const (
	AllWell   Status = iota
	Found            // it ran and found something
	CannotRun        // usage, an unreadable file, a limit
)

// Main runs the command line of this process.
func Main() Status {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	// A second Ctrl+C ends the process, even while it waits on a pipe or a slow drive.
	context.AfterFunc(ctx, stop)
	return Run(ctx, os.Args[1:], os.Stdout, os.Stderr)
}

// Run runs one command line. Results go to stdout, and messages to stderr.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) Status {
	r := &run{stdout: stdout, stderr: stderr}
	root := r.root()
	root.SetArgs(append([]string{}, args...))
	if command, err := root.ExecuteContextC(ctx); errors.Is(err, context.Canceled) {
		r.fail(errors.New("interrupted"))
	} else if err != nil {
		r.fail(err)
		if !r.started {
			r.say("Run '%s --help' for usage.", command.CommandPath())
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
	isCommand := slices.ContainsFunc((&run{}).root().Commands(), func(c *cobra.Command) bool { return c.Name() == first })
	if isCommand || first == "help" || strings.HasPrefix(first, "-") || strings.HasPrefix(first, "__complete") {
		return true
	}
	// A bare word that is no file is a mistyped command.
	_, err := os.Stat(first)
	return err != nil && !strings.ContainsAny(first, `./\`)
}

// run is one use of the command line.
type run struct {
	stdout, stderr io.Writer
	status         Status
	// started is set once the arguments are found to be in order.
	started bool
	cache   persist.Cache
}

func (r *run) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "wbpsm",
		Short: "Edit, check and run the state machines behind game UI animation",
		Long: "Edit, check and run the state machines behind game UI animation.\n\n" +
			"With files, a folder or nothing, wbpsm opens its window; wbpsm-cli has only the commands.\n" +
			"Exit status: 0 all is well, 1 it found something, 2 it could not run.",
		Version:       Version,
		SilenceErrors: true,
		SilenceUsage:  true,
		// Cobra checks flags only after this hook, and a fault in them is one of usage too.
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups())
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
		r.timelineCommand(), r.layoutCommand(), r.exportCommand(), r.importCommand(), r.versionCommand())
	root.AddCommand(r.verifyCommand(), r.diffCommand(), r.mergeCommand(), r.schemaCommand())
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		// Without this, a shell that is not known prints the help as if it were the script.
		completion.RunE = func(*cobra.Command, []string) error { return errors.New("name a shell: bash, fish, powershell or zsh") }
	}
	return root
}

func (r *run) raise(status Status) { r.status = max(r.status, status) }

// fail reports what could not be done. The command goes on with its other files.
func (r *run) fail(err error) {
	r.raise(CannotRun)
	r.say("wbpsm: %v", err)
}

// say writes a line of a message.
func (r *run) say(format string, args ...any) { _, _ = fmt.Fprintf(r.stderr, format+"\n", args...) }

// print writes a line of the result.
func (r *run) print(format string, args ...any) {
	if _, err := fmt.Fprintf(r.stdout, format+"\n", args...); err != nil {
		r.raise(CannotRun)
	}
}

func (r *run) json(indent string) *json.Encoder {
	encoder := json.NewEncoder(r.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder
}

// write puts a result in a file, or on standard output for "-".
func (r *run) write(path string, data []byte) error {
	if path == "-" {
		_, err := r.stdout.Write(data)
		return err
	}
	return disk.Write(path, data)
}
