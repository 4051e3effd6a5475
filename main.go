// Command wbpsm is the editor for the state machines behind game UI animation, and its command line.
package main

import (
	"fmt"
	"os"

	"wbpsm/app"
	"wbpsm/app/cli"
)

func main() {
	if cli.Handles(os.Args[1:]) {
		os.Exit(int(cli.Main()))
	}
	if err := app.Run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "wbpsm:", err)
		os.Exit(int(cli.CannotRun))
	}
}
