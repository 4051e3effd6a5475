package main

import (
	"path/filepath"
	"testing"

	"wbpsm/persist/persisttest"
)

func TestThePagesAreNotStale(t *testing.T) {
	for name, text := range pages() {
		if text != persisttest.Content(t, filepath.Join("..", docs, name)) {
			t.Errorf("docs/%s is stale; run go generate ./model/...", name)
		}
	}
}
