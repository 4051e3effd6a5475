package journal

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/persist/disk"
)

// A record lies in OWNER.KEY.SLOT.journal. A key's two slots are written in turn, so that a disk which tears the
// latest record still has the one before.
const (
	recordEnding, lockEnding = ".journal", ".lock"
	slots                    = 2
)

// record is the JSON that follows a line with its checksum.
type record struct {
	Serial         int
	Time           time.Time
	Path, Title    string
	Ending         string
	Document, Base string
}

func (j *Journal) recordPath(owner string, key Key, slot int) string {
	return filepath.Join(j.folder, fmt.Sprintf("%s.%s.%d%s", owner, key, slot, recordEnding))
}

func checksum(body []byte) []byte { return fmt.Appendf(nil, "%x", sha256.Sum256(body)) }

func (j *Journal) write(key Key, work Work, serial int) error {
	document, err := encode(work.Document)
	base, baseErr := encode(work.Base)
	if err := errors.Join(err, baseErr); err != nil {
		return fmt.Errorf("%s: %w", work.Title, err)
	}
	body, err := json.Marshal(record{serial, time.Now(), work.Path, work.Title, work.Document.FileKind().Ending(), document, base})
	if err == nil {
		err = j.hold()
	}
	if err != nil {
		return err
	}
	return persist.WriteFile(j.recordPath(j.owner, key, serial%slots), append(append(checksum(body), '\n'), body...))
}

func encode(doc model.Document) (string, error) {
	if doc == nil {
		return "", nil
	}
	data, err := persist.Encode(doc, persist.LF)
	return string(data), err
}

func (j *Journal) remove(key Key) error {
	defer disk.Flush(j.folder)
	// The older record goes first, or a kill in between would leave it to be offered.
	for older := range slots {
		path := j.recordPath(j.owner, key, (j.written[key].serial+1+older)%slots)
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func read(path string) (r record, work Work, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return r, work, err
	}
	if sum, body, _ := bytes.Cut(data, []byte("\n")); !bytes.Equal(sum, checksum(body)) || json.Unmarshal(body, &r) != nil {
		return r, work, fmt.Errorf("%s is torn", path)
	}
	decode := func(text string) model.Document {
		if text == "" || err != nil {
			return nil
		}
		file, cause := persist.Parse(r.Title+r.Ending, []byte(text))
		if cause != nil {
			err = fmt.Errorf("%s holds %w", path, cause)
			return nil
		}
		return file.Document
	}
	if work = (Work{r.Path, r.Title, decode(r.Document), decode(r.Base)}); err == nil && work.Document == nil {
		err = fmt.Errorf("%s holds no document", path)
	}
	return r, work, err
}
