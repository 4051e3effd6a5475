// Package follow finds the recordings that a game writes, reads them as they grow, and finds the files that they were made with.
// Its work reads files, and so belongs in the background. Use each value from one goroutine at a time.
//
// It is internal to the application, and not part of the public API.
package follow

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"wbpsm/runtime/replay"
)

// Silence is how long a screen may write nothing before it no longer counts as running. A game ticks an idle one about once a second.
const Silence = 3 * time.Second

// Folder returns where the game of a project writes its recordings.
func Folder(root string) string { return filepath.Join(root, "Saved", "Wbpsm") }

// IsRecording reports whether a path has the ending of a recording.
func IsRecording(path string) bool { return strings.EqualFold(filepath.Ext(path), replay.Ending) }

// Status says whether a recording's screen still runs.
type Status uint8

// The statuses.
const (
	Running Status = iota
	Silent         // it was never closed, so the game crashed or is being held in a debugger
	Ended
)

func (s Status) String() string { return [...]string{"running", "stopped", "ended"}[s] }

// Screen is a recording in a project's [Folder].
type Screen struct {
	Path string
	// Source is the name of the file that was packed, such as "Button.wbpsm.json".
	Source   string
	Status   Status
	Modified time.Time

	size int64
	// grewAt is when the file was last seen to have grown. The file's own time is not used, since it may come from another clock.
	grewAt time.Time
}

// Lister lists the recordings of one project.
type Lister struct {
	Root string
	// known is nil before the first listing.
	known map[string]Screen
}

// List returns the running screens by name, and then the others, the latest first. A screen counts as running once its file is seen to
// appear or grow. A file that is not a recording is left out.
func (l *Lister) List(now time.Time) (screens []Screen) {
	entries, _ := os.ReadDir(Folder(l.Root)) // there is no folder until a game has run
	known := map[string]Screen{}
	for _, entry := range entries {
		path := filepath.Join(Folder(l.Root), entry.Name())
		if !IsRecording(path) || !entry.Type().IsRegular() {
			continue
		}
		screen := l.known[path]
		before := screen.size
		screen.Path = path
		if screen.update(entry); screen.size != before && l.known != nil {
			screen.grewAt = now
		}
		if screen.Status != Ended && now.Sub(screen.grewAt) < Silence {
			screen.Status = Running
		} else if screen.Status != Ended {
			screen.Status = Silent
		}
		if known[path] = screen; screen.Source != "" {
			screens = append(screens, screen)
		}
	}
	l.known = known
	slices.SortFunc(screens, func(a, b Screen) int {
		if a.Status == Running && b.Status == Running {
			return cmp.Compare(a.Path, b.Path)
		}
		return cmp.Or(cmp.Compare(min(a.Status, Silent), min(b.Status, Silent)), b.Modified.Compare(a.Modified))
	})
	return screens
}

// update reads the first and the last line of the file, if that has changed. One that cannot be read keeps what was known of it.
func (s *Screen) update(entry os.DirEntry) {
	// Windows lists an old size for a file that is open, so the listing is only trusted for one that the game has closed.
	if info, err := entry.Info(); err != nil || s.Status == Ended && info.Size() == s.size {
		return
	}
	file, err := os.Open(s.Path)
	if err != nil {
		return
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil || info.Size() == s.size {
		return
	}
	s.size, s.Modified, s.Source, s.Status = info.Size(), info.ModTime(), "", Silent
	if create, err := firstCall(s.Path, file); err == nil {
		s.Source = create.Name
	}
	const lastLineRoom = 2048
	end, _ := io.ReadAll(io.NewSectionReader(file, max(0, s.size-lastLineRoom), lastLineRoom))
	if end = bytes.TrimSpace(end); bytes.HasPrefix(end[bytes.LastIndexByte(end, '\n')+1:], []byte(`{"Do":"`+replay.Destroy+`"`)) {
		s.Status = Ended
	}
}

// firstCall reads the Create with which a recording begins.
func firstCall(path string, file io.Reader) (*replay.Call, error) {
	reader, lines := replay.Reader{Path: path}, bufio.NewReader(io.LimitReader(file, replay.MaxLineSize))
	for reader.Waiting() == 0 {
		line, readErr := lines.ReadBytes('\n')
		_, err := reader.Write(line)
		if err == nil && readErr != nil {
			err = reader.Finish()
		}
		if err != nil {
			return nil, err
		}
	}
	return reader.Take().Calls[0], nil
}
