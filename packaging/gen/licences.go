package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"wbpsm/app/licences"
)

// work is a third-party library or typeface, with the folder that holds its licence.
type work struct {
	name, folder string
	// note says what the licence covers, or whose the work is, where its own text does not.
	note string
}

// linkedModules returns the modules that are in either program on any system.
func linkedModules(root string) (modules []work, _ error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	for _, system := range []string{"linux", "windows", "darwin"} {
		list := exec.Command("go", "list", "-deps", "-f", format, ".", "./app/cli/wbpsm-cli")
		list.Dir, list.Stderr = root, os.Stderr
		list.Env = append(os.Environ(), "GOOS="+system, "GOARCH=amd64", "CGO_ENABLED=1")
		out, err := list.Output()
		if err != nil {
			return nil, fmt.Errorf("go list for %s: %w", system, err)
		}
		for line := range strings.Lines(string(out)) {
			name, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
			modules = append(modules, work{name: name, folder: folder})
		}
	}
	slices.SortFunc(modules, func(a, b work) int { return strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) })
	return slices.Compact(modules), nil
}

func thirdPartyText(root string) (string, error) {
	modules, err := linkedModules(root)
	if err != nil {
		return "", err
	}
	folderOf := func(module string) string {
		return modules[slices.IndexFunc(modules, func(m work) bool { return m.name == module })].folder
	}
	var notices []licences.Notice
	for _, w := range append([]work{
		// Some installations of Go lack its licence. This module is part of the Go project, and has the same files.
		{"Go", folderOf("golang.org/x/text"), "Go's runtime and standard library, and the wasm_exec.js in a web page."},
		{"Inter (typeface)", filepath.Join(root, "runtime/widget/typeset/fonts"), ""},
		{"Roboto (typeface)", folderOf("eliasnaur.com/font") + "/roboto/ttfs", "Copyright 2011 Google Inc. All Rights Reserved."},
		{"Vollkorn (typeface)", filepath.Join(root, "examples/main-menu/fonts"), ""},
		{"Unicode data", filepath.Join(root, "runtime/c/src"), "The character tables of Go, its libraries and the C runtime."},
		{"wasi-libc", filepath.Join(root, "packaging/wasi-libc"), "The C library in github.com/gen2brain/webp's copy of libwebp."},
		{"MinGW-w64 runtime (on Windows)", filepath.Join(root, "packaging/windows/mingw"), ""},
	}, modules...) {
		text, err := readLicences(os.DirFS(w.folder))
		if err != nil {
			return "", fmt.Errorf("%s: %w", w.name, err)
		}
		notices = append(notices, licences.Notice{Name: w.name, Text: strings.TrimPrefix(w.note+"\n\n"+text, "\n\n")})
	}
	return licences.Format(notices), nil
}

var (
	// The licence of a bundled C library may have the library's name as its extension.
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|unlicense|copying|notice|patents|ofl)([-_][\w-]+)?(\.txt|\.md|\.lib\w+)?$`)
	// A Wayland protocol file is compiled into code, and has its licence inside it.
	protocolLicence = regexp.MustCompile(`(?s)<copyright>(.*?)</copyright>`)
	lineEnds        = regexp.MustCompile(`[ \t\r\f]*\n`)
)

// readLicences joins the licences in a folder and its subfolders, which hold those of bundled fonts and C code.
func readLicences(folder fs.FS) (string, error) {
	var own, beneath []string
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == "cmd") {
			return fs.SkipDir
		}
		isProtocol := path.Base(path.Dir(name)) == "wayland" && path.Ext(name) == ".xml"
		if entry.IsDir() || !isProtocol && !licenceName.MatchString(entry.Name()) {
			return nil
		}
		data, err := fs.ReadFile(folder, name)
		if terms := protocolLicence.FindSubmatch(data); terms != nil {
			data = terms[1]
		} else if isProtocol {
			return err
		}
		text := strings.Trim(lineEnds.ReplaceAllString(string(data)+"\n", "\n"), "\n\ufeff")
		if path.Dir(name) == "." {
			own = append(own, text)
		} else {
			beneath = append(beneath, "--- "+name+" ---\n\n"+text)
		}
		return err
	})
	if err == nil && len(own) == 0 {
		return "", errors.New("it has no licence file, so it cannot be shipped")
	}
	return strings.Join(slices.Concat(own, beneath), "\n\n"), err
}
