package follow

import (
	"bytes"
	"errors"
	"io"
	"os"

	"wbpsm/model"
	"wbpsm/persist/disk"
	"wbpsm/runtime/replay"
)

// A read ends at either limit, so that a long recording is never in memory at once.
const (
	maxBytesPerRead = 4 << 20
	maxCallsPerRead = 2000
	pieceSize       = 32 << 10
	// markSize is how many of the first and the last bytes read are compared with the file, to see whether it has been written anew.
	markSize = 256
)

// Tail reads a recording as it grows. It opens the file for each read, so that it never keeps the game from replacing or deleting it.
type Tail struct {
	Path   string
	Source *Source

	reader      replay.Reader
	offset      int64
	first, last []byte
	piece       []byte
}

// Update is the result of a read.
type Update struct {
	// Batch begins with a Create at the first read, and when the file has been written anew.
	replay.Batch
	// Grew is set if there were new bytes, and IsLatest if there are no more for now. Ended is set once the screen has been closed.
	Grew, IsLatest, Ended bool
	// Versions has one for each Create and Reload in the batch.
	Versions []Version
}

// Read reads what has been added to the file. edited is as for [Source.Program]. After an error, the update has what came before that.
func (t *Tail) Read(edited *model.Bundle) (update Update, err error) {
	file, err := os.Open(t.Path)
	if err != nil {
		return Update{Batch: t.reader.Take(), IsLatest: true}, disk.FileError(t.Path, err)
	}
	defer func() { _ = file.Close() }()
	if t.piece == nil || !t.holds(file, t.first, 0) || !t.holds(file, t.last, t.offset-int64(len(t.last))) {
		*t = Tail{Path: t.Path, Source: t.Source, reader: replay.Reader{Path: t.Path}, piece: make([]byte, pieceSize)}
	}
	for start := t.offset; err == nil && t.offset-start < maxBytesPerRead && t.reader.Waiting() < maxCallsPerRead; {
		err = t.readPiece(file)
		update.Grew = t.offset > start
	}
	if update.IsLatest = err != nil; errors.Is(err, io.EOF) {
		err = nil
	}
	t.take(&update, edited)
	return update, err
}

// Finish reads a last line that has no line break, in a file that will not grow.
func (t *Tail) Finish() (Update, error) {
	update, err := Update{IsLatest: true}, t.reader.Finish()
	t.take(&update, nil)
	return update, err
}

func (t *Tail) holds(file *os.File, mark []byte, offset int64) bool {
	size, _ := file.ReadAt(t.piece[:len(mark)], offset) // a short read does not match
	return bytes.Equal(t.piece[:size], mark)
}

func (t *Tail) readPiece(file *os.File) error {
	size, readErr := file.ReadAt(t.piece, t.offset)
	piece := t.piece[:size]
	t.offset += int64(size)
	t.first = append(t.first, piece[:min(size, markSize-len(t.first))]...)
	t.last = append(t.last, piece[max(0, size-markSize):]...)
	t.last = t.last[max(0, len(t.last)-markSize):]
	if _, err := t.reader.Write(piece); err != nil {
		return err
	}
	if errors.Is(readErr, io.EOF) {
		return readErr
	}
	return disk.FileError(t.Path, readErr)
}

func (t *Tail) take(update *Update, edited *model.Bundle) {
	update.Batch, update.Ended = t.reader.Take(), t.reader.Ended()
	for _, call := range update.Calls {
		if call.Do == replay.Create || call.Do == replay.Reload {
			version := Version{Call: call}
			call.Program, version.Match = t.Source.Program(call.Pack, edited)
			update.Versions = append(update.Versions, version)
		}
	}
}
