package main

import (
	"testing"

	"wbpsm/persist/persisttest"
)

func TestTheHelpIsNotStale(t *testing.T) {
	source, err := generate("../..")
	persisttest.Must(t, err)
	if string(source) != persisttest.Content(t, "../help_gen.go") {
		t.Error("help_gen.go is stale; run go generate ./model/...")
	}
}
