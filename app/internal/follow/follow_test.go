package follow

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"wbpsm/app/internal/publish"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/pack"
	"wbpsm/runtime/replay"
	rt "wbpsm/runtime/replay/replaytest"
)

type project struct {
	*testing.T
	root string
}

func newProject(t *testing.T) project {
	return project{t, persisttest.Files{"UI/Door.wbpsm.json": rt.Door}.Write(t)}
}

func (p project) write(name, text string) string {
	path := filepath.Join(p.root, name)
	persisttest.Must(p, os.MkdirAll(filepath.Dir(path), 0o700))
	persisttest.Must(p, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (p project) record(name, text string) string {
	return p.write("Saved/Wbpsm/"+name+replay.Ending, text)
}

// save saves a version of the door with another delay, and returns the ID of its pack.
func (p project) save(name, delay string) uint64 {
	bundle, err := persist.Load(p.write(name, strings.Replace(rt.Door, `"Delay": 2`, `"Delay": `+delay, 1)))
	persisttest.Must(p, err)
	packed, err := pack.Build(bundle, pack.Options{})
	persisttest.Must(p, err)
	return pack.ID(packed)
}

func (p project) tail(path string) *Tail {
	source, err := FindSource(path, "", persist.Resolver{})
	persisttest.Must(p, err)
	return &Tail{Path: path, Source: source}
}

func (p project) read(tail *Tail) Update {
	update, err := tail.Read(nil)
	persisttest.Must(p, err)
	return update
}

func (p project) equal(got, want any) {
	p.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		p.Errorf("got %v, want %v", got, want)
	}
}

func TestAScreenRunsWhileItsFileGrows(t *testing.T) {
	p, now := newProject(t), time.Now()
	lister := &Lister{Root: p.root}
	list := func(wait time.Duration) map[string]Status {
		now = now.Add(wait)
		statuses := map[string]Status{}
		for _, screen := range lister.List(now) {
			statuses[filepath.Base(screen.Path)[:1]] = screen.Status
		}
		return statuses
	}
	p.record("a", rt.Start(1))
	p.record("b", rt.Start(1)+rt.Call("Destroy", 0, ""))
	p.record("foreign", "Hello\n")
	p.record("empty", "")
	p.equal(list(0), "map[a:stopped b:ended]")
	p.record("a", rt.Start(1)+rt.Tick(1))
	p.record("c", rt.Start(1))
	p.equal(list(time.Second), "map[a:running b:ended c:running]")
	p.record("c", rt.Start(1)+rt.Tick(1))
	p.equal(list(Silence), "map[a:stopped b:ended c:running]")
}

func TestAFileIsFollowedAsItGrowsIsReplacedAndVanishes(t *testing.T) {
	p := newProject(t)
	text := rt.Start(1) + rt.Opens(1) + rt.Tick(2)
	tail := p.tail(p.record("a", text[:len(text)-3]))
	p.equal(p.read(tail).Time, time.Second)
	p.equal(p.read(tail).Grew, false)
	p.record("a", text)
	p.equal(p.read(tail).Batch, replay.Batch{Time: 2 * time.Second})
	for _, anew := range []string{rt.Start(1) + rt.Opens(5) + rt.Tick(6) + rt.Tick(7), rt.Start(1)} {
		p.record("a", anew)
		p.equal(p.read(tail).Calls[0].Do, replay.Create)
	}
	persisttest.Must(t, os.Remove(tail.Path))
	_, err := tail.Read(nil)
	p.equal(errors.Is(err, fs.ErrNotExist), true)
}

func TestALongFileIsReadInParts(t *testing.T) {
	p := newProject(t)
	tail := p.tail(p.record("a", rt.Start(1)+strings.Repeat(rt.Opens(1), 2*maxCallsPerRead)))
	if update := p.read(tail); update.IsLatest || len(update.Calls) > 2*maxCallsPerRead {
		t.Errorf("one read gave %d calls", len(update.Calls))
	}
}

func TestEachVersionOfThePackIsNamed(t *testing.T) {
	const door = "UI/Door.wbpsm.json"
	p := newProject(t)
	published := p.save(door, "3")
	_, err := publish.New(p.root, persist.Resolver{}).Publish(t.Context())
	persisttest.Must(t, err)
	first := p.save(door, "4")
	p.save("Old/Door.wbpsm.json", "9")
	tail := p.tail(p.record("a", rt.Start(first)))
	p.equal(tail.Source.Path, filepath.Join(p.root, door))
	p.record("a", rt.Start(first)+rt.Reload(1, p.save(door, "5"))+rt.Reload(2, published)+rt.Reload(3, 7))
	versions := p.read(tail).Versions
	for i, want := range []Match{Earlier, Saved, Published, Unknown} {
		p.equal(versions[i].Match, want)
	}
	p.equal(versions[0].Call.Program != versions[1].Call.Program, true)
}
