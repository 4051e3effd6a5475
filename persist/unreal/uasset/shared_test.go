package uasset_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"wbpsm/model"
	"wbpsm/persist/persisttest"
	"wbpsm/persist/unreal/uasset"
)

func sharedAssets(t *testing.T) (paths []string) {
	t.Helper()
	persisttest.Must(t, filepath.WalkDir(persisttest.Shared(t, "uasset/projects")[0], func(path string, _ fs.DirEntry, err error) error {
		if model.IsAssetFile(path) {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func TestSharedAssetsAllRead(t *testing.T) {
	counts := map[string]int{}
	for _, path := range sharedAssets(t) {
		data := must(os.ReadFile(path))(t)
		pkg, header := must(uasset.Parse(data))(t), must(uasset.ReadHeader(bytes.NewReader(data), int64(len(data))))(t)
		if asset := pkg.Asset(); header.Class != asset.Class || header.Name != asset.Name {
			t.Errorf("%s: the header has the %s %s, but the tables the %s %s", path, header.Class, header.Name, asset.Class, asset.Name)
		}
		_, err := header.Thumbnail()
		for _, export := range pkg.Exports {
			_, propertiesErr := pkg.Properties(export)
			_, dataErr := pkg.ClassData(export)
			err = errors.Join(err, propertiesErr, dataErr)
			if export.Class == "Function" {
				_, codeErr := pkg.Function(export)
				err = errors.Join(err, codeErr)
				counts[export.Class]++
			}
		}
		switch header.Class {
		case uasset.TextureClass:
			if _, pixelsErr := pkg.Pixels(must(pkg.Texture())(t)); errors.Is(pixelsErr, uasset.ErrOodle) {
				counts["Oodle"]++
			} else {
				err = errors.Join(err, pixelsErr)
			}
		case uasset.FontClass:
			must(pkg.Typefaces(pkg.Asset()))(t)
		case uasset.FontFaceClass:
			must(pkg.FontFile(pkg.Asset()))(t)
		}
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
		counts[header.Class]++
	}
	t.Log(counts)
}

// printPrototype prints, for each file, the parts and the keys that the prototype reads, in the form of [blueprintFacts].
const printPrototype = `
import json, sys
sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
from uasset import Package
def facts(path):
    b = Package(open(path, 'rb').read()).blueprint()
    return dict(
        Parts=['%s %s in %s' % (w['cls'], w['name'], w['parent'] or '') for w in b['widgets']],
        Keys=[[k['time'] * a['ticksPerSecond']] + [k.get(f) if isinstance(k.get(f), (int, float)) else 0
                                                   for f in ('Value', 'InterpMode', 'Arrive', 'Leave')]
              for a in b['animations'] for t in a['tracks'] for s in t['sections'] for c in s['channels'].values() for k in c['keys']])
json.dump({path: facts(path) for path in sys.argv[2:]}, sys.stdout)
`

// blueprintFacts lists a blueprint's parts and keys in the file's order.
type blueprintFacts struct {
	Parts []string
	// Keys holds each key's tick, value, interpolation and two tangents.
	Keys [][5]float64

	t   *testing.T
	pkg *uasset.Package
}

func (f *blueprintFacts) follow(reference *uasset.Value) *uasset.Value {
	if reference.Target() <= 0 {
		return nil
	}
	return must(f.pkg.Properties(f.pkg.Object(reference.Ref)))(f.t)
}

func (f *blueprintFacts) addPart(reference *uasset.Value, parent string) {
	widget := f.follow(reference)
	if widget == nil {
		return
	}
	object := f.pkg.Object(reference.Ref)
	f.Parts = append(f.Parts, fmt.Sprintf("%s %s in %s", object.Class, object.Name, parent))
	for _, slot := range widget.Get("Slots").All() {
		f.addPart(f.follow(slot).Get("Content"), object.Name)
	}
	for _, binding := range widget.Get("NamedSlotBindings").All() {
		f.addPart(binding.Get("Content"), object.Name)
	}
}

func tracksOf(scene *uasset.Value) []*uasset.Value {
	tracks := slices.Concat(scene.Get("MasterTracks").All(), scene.Get("Tracks").All())
	for _, binding := range scene.Get("ObjectBindings").All() {
		tracks = append(tracks, binding.Get("Tracks").All()...)
	}
	return tracks
}

func (f *blueprintFacts) addScene(scene *uasset.Value) {
	for _, track := range tracksOf(scene) {
		for _, section := range slices.Concat(f.follow(track).Get("Sections").All(), f.follow(track).Get("AudioSections").All()) {
			f.addKeys(f.follow(section))
		}
	}
}

func (f *blueprintFacts) addKeys(v *uasset.Value) {
	values := slices.Concat(v.Get("Values").All(), v.Get("KeyValues").All())
	for i, time := range slices.Concat(v.Get("Times").All(), v.Get("KeyTimes").All()) {
		key := values[i]
		plain, _ := strconv.ParseFloat(key.String(), 64)
		f.Keys = append(f.Keys, [5]float64{
			time.Get("Value").FloatOr(0), key.Get("Value").FloatOr(plain), key.Get("InterpMode").FloatOr(0),
			key.Get("Tangent", "ArriveTangent").FloatOr(0), key.Get("Tangent", "LeaveTangent").FloatOr(0),
		})
	}
	for _, item := range v.All() {
		f.addKeys(item)
	}
}

func TestSharedBlueprintsHaveEveryPartAndKeyThatThePrototypeReads(t *testing.T) {
	got, args := map[string]*blueprintFacts{}, []string{"-c", printPrototype, persisttest.Shared(t, "uasset")[0]}
	for _, path := range sharedAssets(t) {
		f := &blueprintFacts{t: t, pkg: must(uasset.Parse(must(os.ReadFile(path))(t)))(t)}
		export := f.pkg.Find(uasset.WidgetBlueprintClasses...)
		if export == nil {
			continue
		}
		blueprint := must(f.pkg.Properties(export))(t)
		tree := f.follow(blueprint.Get("WidgetTree"))
		f.addPart(tree.Get("RootWidget"), "")
		for _, binding := range tree.Get("NamedSlotBindings").All() {
			f.addPart(binding.Get("Value"), "")
		}
		withTracks := 0
		for _, animation := range blueprint.Get("Animations").All() {
			scene := f.follow(f.follow(animation).Get("MovieScene"))
			f.addScene(scene)
			withTracks += min(1, len(tracksOf(scene)))
		}
		data := must(os.ReadFile(path))(t)
		header := must(uasset.ReadHeader(bytes.NewReader(data), int64(len(data))))(t)
		if counted := must(header.Contents())(t).Animations; counted != withTracks {
			t.Errorf("%s has %d animations with tracks, but its tables give %d", path, withTracks, counted)
		}
		got[path], args = f, append(args, path)
	}
	var want map[string]blueprintFacts
	persisttest.Must(t, json.Unmarshal(must(exec.CommandContext(t.Context(), "python3", args...).Output())(t), &want))
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-6*math.Abs(b) }
	parts, keys := 0, 0
	for path, f := range got {
		if !slices.Equal(f.Parts, want[path].Parts) {
			t.Errorf("%s has the parts\n%q, want\n%q", path, f.Parts, want[path].Parts)
		}
		if !slices.EqualFunc(f.Keys, want[path].Keys, func(a, b [5]float64) bool { return slices.EqualFunc(a[:], b[:], near) }) {
			t.Errorf("%s has the keys\n%v, want\n%v", path, f.Keys, want[path].Keys)
		}
		parts, keys = parts+len(f.Parts), keys+len(f.Keys)
	}
	t.Logf("%d blueprints, %d parts, %d keys", len(got), parts, keys)
	if parts == 0 || keys == 0 {
		t.Error("nothing was compared")
	}
}
