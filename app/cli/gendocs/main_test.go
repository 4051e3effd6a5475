package main

import (
	"testing"

	"wbpsm/persist/persisttest"
)

func TestThePageIsNotStale(t *testing.T) {
	if page() != persisttest.Content(t, path) {
		t.Error("docs/commands.md is stale; run make generate")
	}
}
