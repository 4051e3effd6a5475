//go:build !unix

package disk

import "io/fs"

// Windows refuses the rename itself where access is denied, and a new file inherits its folder's permissions.

func denied(string) bool { return false }

func keepOwner(string, fs.FileInfo) {}
