//go:build unix

package persist_test

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/persist/persisttest"
)

func TestSavingKeepsPermissions(t *testing.T) {
	for _, mode := range []fs.FileMode{0o600, 0o666, 0o750} {
		path := openUntidy(t).Path
		persisttest.Must(t, os.Chmod(path, mode))
		persisttest.Must(t, persist.WriteFile(path, []byte("new")))
		info, err := os.Stat(path)
		persisttest.Must(t, err)
		if info.Mode() != mode {
			t.Errorf("%v became %v", mode, info.Mode())
		}
	}
}

func TestSavingKeepsTheOwnerAndGroup(t *testing.T) {
	const teammate, team = 4321, 8765
	path := openUntidy(t).Path
	if os.Chown(path, teammate, team) != nil {
		t.Skip("only an administrator can give a file away")
	}
	persisttest.Must(t, persist.WriteFile(path, []byte("new")))
	info, err := os.Stat(path)
	persisttest.Must(t, err)
	if now := info.Sys().(*syscall.Stat_t); now.Uid != teammate || now.Gid != team {
		t.Errorf("the file now belongs to %d:%d", now.Uid, now.Gid)
	}
}

func TestSavingThroughALinkWritesWhereItLeads(t *testing.T) {
	for _, target := range []string{"real/Old.json", "real/NotYet.json"} {
		folder := persisttest.Files{"real/Old.json": "old"}.Write(t)
		link := filepath.Join(folder, mainFile)
		persisttest.Must(t, os.Symlink(target, link))
		persisttest.Must(t, persist.WriteFile(link, []byte("new")))
		if _, err := os.Readlink(link); err != nil || persisttest.Content(t, filepath.Join(folder, target)) != "new" {
			t.Errorf("the link to %s was not followed: %v", target, err)
		}
	}
}

// savePathVariable names the file to save, and so tells a test that it runs as its own child.
const savePathVariable = "WBPSM_TEST_SAVE"

var large = strings.Repeat("new ", 1<<20)

func child(t *testing.T, path string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), savePathVariable+"="+path)
	return command
}

func TestASaveThatRunsOutOfRoomLeavesTheOldFile(t *testing.T) {
	if path := os.Getenv(savePathVariable); path != "" {
		persisttest.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: 1 << 20}))
		if err := persist.WriteFile(path, []byte(large)); !errors.Is(err, syscall.EFBIG) {
			t.Fatalf("got %v", err)
		}
		return
	}
	path := openUntidy(t).Path
	if output, err := child(t, path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	wantOnly(t, path, untidy)
}

func TestTwoHundredKillsInMidSaveEachLeaveAWholeFile(t *testing.T) {
	versions := []string{strings.Repeat("one ", 1<<14), strings.Repeat("other ", 1<<14)}
	if path := os.Getenv(savePathVariable); path != "" {
		n := slices.Index(versions, persisttest.Content(t, path))
		for _, _ = os.Stdout.WriteString("!"); ; n++ {
			persisttest.Must(t, persist.WriteFile(path, []byte(versions[(n+1)%2])))
		}
	}
	const kills, atOnce = 200, 20
	var killers sync.WaitGroup
	for seed := range uint64(atOnce) {
		path, chance := filepath.Join(persisttest.Files{mainFile: versions[0]}.Write(t), mainFile), rand.New(rand.NewPCG(seed, 0))
		killers.Go(func() {
			// Only a kill that leaves a temporary file is sure to have come in the middle of a save.
			for caught := 0; caught < kills/atOnce && !t.Failed(); {
				if err := kill(child(t, path), time.Duration(chance.Int64N(int64(3*time.Millisecond)))); err != nil {
					t.Error(err)
				}
				got, err := os.ReadFile(path)
				if !slices.Contains(versions, string(got)) {
					t.Errorf("the file holds %d bytes, which is neither version (%v)", len(got), err)
				}
				caught += sweep(t, filepath.Dir(path))
			}
		})
	}
	killers.Wait()
}

// kill starts a program, and kills it some time after its first output.
func kill(program *exec.Cmd, after time.Duration) error {
	output, err := program.StdoutPipe()
	if err == nil {
		err = program.Start()
	}
	if err != nil {
		return err
	}
	_, err = output.Read(make([]byte, 1))
	time.Sleep(after)
	if _, _ = program.Process.Kill(), program.Wait(); program.ProcessState.Exited() {
		return errors.New("the program ended by itself")
	}
	return err
}

// sweep checks that what a kill left beside a folder's one file is no document, and goes once it is old. It counts that.
func sweep(t *testing.T, folder string) int {
	if found, err := persist.Find(folder); err != nil || len(found) != 1 {
		t.Errorf("the documents in the folder are %v, %v", found, err)
	}
	left, _ := filepath.Glob(filepath.Join(folder, ".*"))
	for _, temp := range left {
		disk.Sweep(temp)
		if err := os.Chtimes(temp, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Errorf("a file that may be in use was swept: %v", err)
		}
		disk.Sweep(temp)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("the folder still holds %v", entries)
	}
	return len(left)
}
