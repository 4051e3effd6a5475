package follow

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"wbpsm/app/internal/publish"
	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/runtime"
	"wbpsm/runtime/pack"
	"wbpsm/runtime/replay"
	"wbpsm/runtime/session"
	"wbpsm/runtime/timeline"
)

// Source is the file from which a recording's pack was made. It finds the program for each version of that pack.
type Source struct {
	// Path is the file. Machine is the one whose machine runs: the same, or what a timeline drives.
	Path, Machine string

	root     string
	resolver persist.Resolver
	// programs holds the last few versions that were built, by the IDs of their packs, so that the game can still load one that has
	// since been saved over.
	programs []version
	// lastSaved and lastEdited are kept because a long recording may have hundreds of reloads.
	lastSaved, lastEdited version
}

type version struct {
	id      uint64
	program *runtime.Program
	bundle  *model.Bundle
}

const maxVersions = 8

// Match says how the pack that a game runs relates to the files.
type Match uint8

// The matches. With the first two, the replay runs the very version that the game does.
const (
	Saved     Match = iota
	Earlier         // the files as they were saved before, or as Undo has made them again
	Published       // the published pack, which is not that of the saved files
	Unknown
)

// OpenSource reads the file at a path. The resolver should see only what is on disk, as when publishing.
func OpenSource(path string, resolver persist.Resolver) (*Source, error) {
	root := cmp.Or(resolver.Folder, publish.Root(filepath.Dir(path)))
	resolver.Folder = root
	s := &Source{Path: path, root: root, resolver: resolver}
	saved, err := s.saved()
	if err != nil {
		return nil, err
	}
	s.Machine = saved.program.Bundle().Root.Path
	return s, nil
}

// FindSource finds the source of a recording in the project around it or in that of a folder, which may be "". Of several files with
// the right name, it prefers one whose pack is the recording's.
func FindSource(recording, folder string, resolver persist.Resolver) (*Source, error) {
	file, err := os.Open(recording)
	if err != nil {
		return nil, disk.FileError(recording, err)
	}
	defer func() { _ = file.Close() }()
	create, err := firstCall(recording, file)
	if err != nil {
		return nil, err
	}
	around := filepath.Dir(disk.FS{}.Abs(recording))
	if above := filepath.Dir(filepath.Dir(around)); disk.SamePath(Folder(above), around) {
		around = above
	}
	roots := xslices.Distinct([]string{publish.Root(cmp.Or(folder, around)), publish.Root(around)})
	var best *Source
	var firstErr error
	bestMatch := Unknown + 1
	for _, root := range roots {
		resolver.Folder = root
		paths, _ := disk.Find(root, func(path string) bool { return strings.EqualFold(filepath.Base(path), create.Name) })
		for _, path := range paths {
			source, err := OpenSource(path, resolver)
			if err != nil {
				firstErr = cmp.Or(firstErr, err)
			} else if _, match := source.Program(create.Pack, nil); match < bestMatch {
				best, bestMatch = source, match
			}
		}
		if best != nil {
			return best, nil
		}
	}
	return nil, cmp.Or(firstErr, fmt.Errorf("%s:%d: it was recorded with %s, and there is no such file in %s",
		recording, create.Line, create.Name, strings.Join(roots, " or ")))
}

// saved builds the version that is on disk now.
func (s *Source) saved() (version, error) {
	bundle, err := s.resolver.Load(s.Path)
	if err != nil {
		return version{}, err
	}
	if err := s.lastSaved.update(bundle); err != nil {
		return version{}, err
	}
	if !s.has(s.lastSaved.id) {
		s.programs = append(s.programs[max(0, len(s.programs)+1-maxVersions):], s.lastSaved)
	}
	return s.lastSaved, nil
}

func (s *Source) has(id uint64) bool { return s.find(id) != nil }

func (s *Source) find(id uint64) *runtime.Program {
	return xslices.First(s.programs, func(v version) bool { return v.id == id }).program
}

// update makes the version that of a bundle. After an error, it is unchanged.
func (v *version) update(bundle *model.Bundle) error {
	if v.bundle != nil && session.SameLinks(v.bundle, bundle) {
		return nil
	}
	packed, err := pack.Build(bundle, pack.Options{})
	machine := bundle
	if err == nil && bundle.Root.Document.FileKind() == model.TimelineFile {
		machine, err = timeline.Target(bundle)
	}
	if err != nil {
		return err
	}
	program, err := runtime.Compile(machine, runtime.Options{})
	if err == nil {
		*v = version{pack.ID(packed), program, bundle}
	}
	return err
}

// Program returns the program of the pack with an ID or, if that cannot be had, of the last saved files that had no errors. edited is the
// bundle that is open in the editor, or nil. It is preferred, because the graph's selection and breakpoints refer to its states.
func (s *Source) Program(id uint64, edited *model.Bundle) (*runtime.Program, Match) {
	saved, err := s.saved()
	isSaved := err == nil && saved.id == id
	isEdited := edited != nil && disk.SamePath(edited.Root.Path, s.Path) && s.lastEdited.update(edited) == nil && s.lastEdited.id == id
	switch {
	case isSaved && isEdited:
		return s.lastEdited.program, Saved
	case isSaved:
		return saved.program, Saved
	case isEdited:
		return s.lastEdited.program, Earlier
	case s.has(id):
		return s.find(id), Earlier
	case s.publishedID() == id:
		return s.lastSaved.program, Published
	}
	return s.lastSaved.program, Unknown
}

func (s *Source) publishedID() uint64 {
	packed, _ := os.ReadFile(filepath.Join(publish.Folder(s.root), publish.PackName(s.root, s.Path))) // no pack has the ID 0
	return pack.ID(packed)
}

// Version describes the pack that a recording has used since its start, or since a reload.
type Version struct {
	// Call is the Create or the Reload.
	Call  *replay.Call
	Match Match
}

// IsExact reports whether the replay runs the same version as the game.
func (v Version) IsExact() bool { return v.Match < Published }

// String says in a sentence how the version differs from the saved files, or is "".
func (v Version) String() string {
	switch v.Match {
	case Earlier:
		return "The game has an earlier version than the saved files, and that is what you see."
	case Published:
		return "It has another version: the published pack, which is out of date. The replay uses the saved files, and may differ."
	case Unknown:
		return fmt.Sprintf("It has another version of the pack (%016x). The replay uses the saved files, and may differ.", v.Call.Pack)
	default:
		return ""
	}
}
