package paneltest

import "testing"

// Equal fails a test at once unless something is what it should be.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v; want %v", what, got, want)
	}
}

// Must returns a value whose making cannot fail in a test that is in order.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
