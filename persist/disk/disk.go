// Package disk reads whole files, and writes them so that no failure, kill or power cut leaves one half written.
//
// It is internal to the application, and not part of the public API.
package disk

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"wbpsm/model"
)

// ErrReadOnly is the cause of a failed write to a file that is marked read-only.
var ErrReadOnly = errors.New("the file is read-only; check it out or make it writable, or save under another name")

// ErrAsset is the cause of refusing to write a file that belongs to Unreal.
var ErrAsset = errors.New("wbpsm never writes a binary Unreal asset; change it in Unreal, or import it for a copy that you can edit")

const (
	newFileMode            fs.FileMode = 0o666
	tempPrefix, tempSuffix             = ".wbpsm-", ".tmp"
)

// Write replaces a file's content all at once. It follows links, and keeps the file's permissions.
func Write(path string, data []byte) error { return FileError(path, write(path, data)) }

func write(path string, data []byte) error {
	target := Target(path)
	old, err := os.Stat(path)
	switch {
	case model.IsAssetFile(path) || model.IsAssetFile(target):
		return ErrAsset
	case errors.Is(err, fs.ErrNotExist):
		return replace(target, data, nil)
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		// A device or a pipe must not be renamed over; a folder gives its own error.
		return os.WriteFile(path, data, newFileMode)
	case ReadOnly(path):
		return ErrReadOnly
	}
	return replace(target, data, old)
}

// ReadOnly reports whether a file exists and may not be written. Write has to ask, because a rename would replace it anyway.
func ReadOnly(path string) bool {
	info, err := os.Stat(path)
	// The system lets an administrator write anything, so the permission bit is checked too.
	return err == nil && (info.Mode().Perm()&0o200 == 0 || isWriteDenied(path))
}

// Target follows a path's symbolic links, even if no file exists at the end of them.
func Target(path string) string {
	const maxLinks = 40
	for range maxLinks {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(dir, filepath.Base(path))
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}

func replace(target string, data []byte, old fs.FileInfo) error {
	dir := filepath.Dir(target)
	temp := filepath.Join(dir, tempPrefix+rand.Text()[:10]+tempSuffix)
	mode := newFileMode
	if old != nil {
		mode = old.Mode().Perm()
	}
	err := writeNew(temp, data, mode)
	if err == nil && old != nil {
		// Chmod undoes the umask. Some shared drives have no permissions to set, and that is no reason to lose a save.
		copyOwner(temp, old)
		_ = os.Chmod(temp, mode)
	}
	if err == nil {
		err = Rename(temp, target)
	}
	if err != nil {
		_ = os.Remove(temp)
		return err
	}
	SyncFolder(dir)
	return nil
}

// Rename is [os.Rename], but on Windows it keeps trying for two seconds while another program, such as a virus
// scanner, has the file open.
func Rename(from, to string) error {
	// robustio would keep retrying for a missing file too.
	if _, err := os.Lstat(from); errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return robustio.Rename(from, to)
}

// SyncFolder makes the renames and removals in a folder survive a power cut. Windows cannot do this, and has no need to.
func SyncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// Create writes a file that must not exist yet.
func Create(path string, data []byte) error {
	return FileError(path, writeNew(path, data, newFileMode))
}

func writeNew(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}

// IsTemporary reports whether a path is that of a file which [Write] has not yet renamed into place.
func IsTemporary(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, tempPrefix) && strings.HasSuffix(name, tempSuffix)
}

// RemoveStaleTemporary removes a temporary file that a killed [Write] left behind. It keeps a recent one, which may be in use.
func RemoveStaleTemporary(path string) {
	const maxWriteTime = time.Minute
	if !IsTemporary(path) {
		return
	}
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) > maxWriteTime {
		_ = os.Remove(path)
	}
}

// Stat is [os.Stat] for a result that will be given to [os.SameFile] later.
func Stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err == nil {
		lookUpIdentity(info)
	}
	return info, err
}

// lookUpIdentity makes Windows find out now which file is described. It would otherwise wait for the first [os.SameFile], by when the
// path may name another file.
func lookUpIdentity(info fs.FileInfo) { os.SameFile(info, info) }
