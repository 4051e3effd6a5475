package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestTheTableOfCasesIsCurrent(t *testing.T) {
	written, err := os.ReadFile(filepath.Join("..", output))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(written, generate()) {
		t.Errorf("%s is stale; run make generate", output)
	}
}
