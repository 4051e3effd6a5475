//go:build !darwin

package app

// onFinderOpen has nothing to hear: other desktops pass files as arguments.
func onFinderOpen(func(path string)) {}
