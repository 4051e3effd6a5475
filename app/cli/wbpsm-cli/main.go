// Command wbpsm-cli is wbpsm's command line without the window, for build servers, git drivers and the Windows console.
package main

import (
	"os"

	"wbpsm/app/cli"
)

func main() { os.Exit(int(cli.Main())) }
