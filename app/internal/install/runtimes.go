package install

import (
	"wbpsm/runtime/c"
)

// C installs the C runtime in a folder.
func C(folder string) (Report, error) { return Files(c.Sources, folder) }
