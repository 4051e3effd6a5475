package cli

import (
	"os"
	"path/filepath"
	"testing"

	"wbpsm/persist/persisttest"
)

func TestOnlyAnUnusableStreamIsReplaced(t *testing.T) {
	stream, err := os.Create(filepath.Join(t.TempDir(), "out"))
	persisttest.Must(t, err)
	if orNullDevice(stream) != stream {
		t.Error("an open stream was replaced")
	}
	persisttest.Must(t, stream.Close())
	replacement := orNullDevice(stream)
	_, err = replacement.Stat()
	persisttest.Must(t, err)
	persisttest.Must(t, replacement.Close())
}
