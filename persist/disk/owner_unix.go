//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// denied reports whether the system would refuse this user a write, as to a teammate's file.
func denied(path string) bool {
	const writing = 2
	err := syscall.Access(path, writing)
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}

// keepOwner gives a file the owner and group of another, as far as this user may. A team often shares by the group.
func keepOwner(path string, like fs.FileInfo) {
	if old, ok := like.Sys().(*syscall.Stat_t); ok && os.Chown(path, int(old.Uid), int(old.Gid)) != nil {
		_ = os.Chown(path, -1, int(old.Gid))
	}
}
