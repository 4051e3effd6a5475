// Package pack compiles a file, with everything that it refers to, into the bytes that the C runtime loads. Names are resolved and classes
// are merged here, so that the C stays small.
//
// Each write function here has a read function of the same name in runtime/c/src, which takes the fields in the same order. Any change to
// them needs a new [Version].
//
// It is internal to the application, and not part of the public API.
package pack

import (
	"encoding/binary"
	"hash/fnv"
	"path/filepath"
	"slices"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/program"
	"wbpsm/runtime/timeline"
)

const (
	// Ending is the ending of a pack's file name.
	Ending = ".wbpack"
	// Version is the version of the format. It equals WBPSM_PACK_VERSION in wbpsm.h.
	Version = 1

	// A pack begins with the signature, the version in four bytes, and the hash of all that follows in eight.
	signature  = "WBPK\r\n\x1a\n"
	hashOffset = len(signature) + 4
	// HeaderSize is the size of those three.
	HeaderSize = hashOffset + 8
)

// Options changes how a pack is built.
type Options struct {
	// AsUnreal is [runtime.Options.AsUnreal].
	AsUnreal bool
}

// Build returns the pack of a definition, a group, a widget or a timeline. The same files give the same bytes, wherever they lie. If there
// are validation errors, the error is a *[runtime.InvalidError].
func Build(bundle *model.Bundle, options Options) ([]byte, error) {
	packed, _, err := BuildWithAssets(bundle, options)
	return packed, err
}

// BuildWithAssets is like [Build], and also returns the assets that the pack only names.
func BuildWithAssets(bundle *model.Bundle, options Options) ([]byte, []NamedAsset, error) {
	compiled, err := compile(bundle, runtime.Options{AsUnreal: options.AsUnreal})
	if err != nil {
		return nil, nil, err
	}
	p := newPacker(runtime.Inspector(runtime.New(compiled)).Program())

	// The images and the easings are only known once everything that uses them has been written, but the runtime needs them first.
	boxes := p.layOut()
	p.writeParts(boxes)
	p.writeBoxes(boxes)
	writeList(p.encoder, p.programs, (*programPacker).writeProgram)
	p.writePlacements()
	played, isTimeline := bundle.Root.Document.(*model.Timeline)
	p.bool(isTimeline)
	if isTimeline {
		p.writeTimeline(played, compiled.Bundle().Root)
	}
	body := p.take()

	p.text(filepath.Base(bundle.Root.Path))
	p.bool(compiled.IsGroup())
	p.bool(compiled.PartTree().IsVersion1())
	p.bool(compiled.FollowsGameTime())
	p.int(p.pendingRoom())
	p.int(p.delayedRoom())
	p.writeImages()
	p.writeAssets()
	p.writeEasings()
	head := p.take()

	p.writeTextTable()
	return Seal(slices.Concat(p.take(), head, body)), p.namedAssets(), nil
}

// compile returns the program of a file or, for a timeline, of what it drives.
func compile(bundle *model.Bundle, options runtime.Options) (*runtime.Program, error) {
	if bundle.Root.Document.FileKind() != model.TimelineFile {
		return runtime.Compile(bundle, options)
	}
	player, err := timeline.Start(bundle, options)
	if err != nil {
		return nil, err
	}
	return player.Machine().Program(), nil
}

// Seal puts the header in front of a pack's content.
func Seal(content []byte) []byte {
	hash := fnv.New64a()
	_, _ = hash.Write(content) // a hash never fails
	header := binary.LittleEndian.AppendUint32([]byte(signature), Version)
	return append(binary.LittleEndian.AppendUint64(header, hash.Sum64()), content...)
}

// ID returns the hash by which a recording names the pack that it was made with, or 0 if the bytes are not a pack.
func ID(pack []byte) uint64 {
	if len(pack) < HeaderSize || string(pack[:len(signature)]) != signature {
		return 0
	}
	return binary.LittleEndian.Uint64(pack[hashOffset:])
}

// packer writes one pack.
type packer struct {
	*encoder
	outer *program.Program
	// placements always has the outermost widget, even if the program runs no instances.
	placements []program.Placement
	programs   []*programPacker
	images     table[model.Reference]
	assets     []asset
	easings    table[model.Easing]
}

func newPacker(outer *program.Program) *packer {
	p := &packer{encoder: &encoder{}, outer: outer, placements: outer.Widgets}
	if p.placements == nil {
		p.placements = []program.Placement{{Program: outer, HasMachine: true, Parent: -1, End: 1, Images: outer.Images}}
	}
	var programs table[*program.Program]
	for _, place := range p.placements {
		if programs.add(place.Program) == len(p.programs) {
			p.programs = append(p.programs, newProgramPacker(p, place.Program))
		}
	}
	return p
}

func (p *packer) programIndex(compiled *program.Program) int {
	return slices.IndexFunc(p.programs, func(other *programPacker) bool { return other.compiled == compiled })
}
