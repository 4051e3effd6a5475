// Command gen writes what a release derives from the project: the version, from FyneApp.toml, and the licences of
// all that the programs contain. With -check it writes nothing, and fails if either is stale.
package main

//go:generate go run . -root ../..

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

// derived is a file, by its path from the project's root, and what makes its content.
type derived struct {
	path    string
	content func(root string) (string, error)
}

func derivedFiles() []derived {
	return []derived{{"app/cli/version_gen.go", versionSource}, {"app/licences/THIRD-PARTY.txt", thirdPartyText}}
}

func main() {
	root := flag.String("root", ".", "the project's folder")
	onlyCheck := flag.Bool("check", false, "write nothing, and fail if a file is stale")
	flag.Parse()
	log.SetFlags(0)
	do := derived.write
	if *onlyCheck {
		do = derived.check
	}
	for _, file := range derivedFiles() {
		if err := do(file, *root); err != nil {
			log.Fatal(err)
		}
	}
}

func (d derived) write(root string) error {
	text, err := d.content(root)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(root, d.path), []byte(text), 0o666)
}

func (d derived) check(root string) error {
	want, wantErr := d.content(root)
	got, gotErr := os.ReadFile(filepath.Join(root, d.path))
	if err := errors.Join(wantErr, gotErr); err != nil {
		return err
	}
	if string(got) != want {
		return fmt.Errorf("%s is stale; run go generate ./packaging/gen", d.path)
	}
	return nil
}
