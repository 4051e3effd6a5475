package cli_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"wbpsm/app/cli"
	"wbpsm/app/internal/git/gittest"
	"wbpsm/persist/persisttest"
)

// newRepositoryFromManual creates a repository with the attributes and merge driver that it reads from the manual.
func newRepositoryFromManual(t *testing.T) gittest.Repository {
	manual := persisttest.Content(t, "../../docs/team.md")
	driver := regexp.MustCompile(`git config (merge\.wbpsm\.driver) "wbpsm-cli (.*)"`).FindStringSubmatch(manual)
	attributes := regexp.MustCompile(`(?m)^\S+ merge=wbpsm$`).FindString(manual)
	if driver == nil || attributes == "" {
		t.Fatal("the manual does not say how to set up git")
	}
	r := gittest.New(t)
	r.Must("config", driver[1], "wbpsm "+driver[2])
	r.Commit(".gitattributes", attributes+"\n", "Merge by meaning")
	return r
}

// lamp returns a definition on one line, so that git's own merge would conflict on any two changes.
func lamp(first, more string) string {
	return fmt.Sprintf(`{"InitialState": %[1]q, "States": [{"StateName": %[1]q}, {"StateName": "On"%s}], `+
		`"Transitions": [{"FromState": %[1]q, "ToState": "On"}]}`, first, more)
}

const lampFile = "main menu/Lamp.wbpsm.json"

func TestGitUsesTheMergeDriver(t *testing.T) {
	r := newRepositoryFromManual(t)
	r.Commit(lampFile, lamp("Off", ""), "Add a lamp")
	path := r.Diverge(lampFile, lamp("Dark", ""), lamp("Off", `, "PlaybackRate": 2`))
	r.Must("merge", "--no-edit", "theirs")
	want := "~ Dark: renamed from Off\n~ On: rate 1 → 2\n"
	if status, stdout, stderr := run(t.Context(), "diff", "--revision", "HEAD~2", path); status != cli.Found || stdout != want {
		t.Errorf("the status is %d, with %s%s", status, stdout, stderr)
	}
}

func TestGitStopsAtAConflictWithBothSidesInTheFile(t *testing.T) {
	for name, hasBase := range map[string]bool{"changed on both sides": true, "added on both sides": false} {
		t.Run(name, func(t *testing.T) {
			r := newRepositoryFromManual(t)
			if hasBase {
				r.Commit(lampFile, lamp("Off", ""), "Add a lamp")
			}
			path := r.Diverge(lampFile, lamp("Off", `, "PlaybackRate": 3`), lamp("Off", `, "PlaybackRate": 2`))
			if out, err := r.Run("merge", "theirs"); err == nil || !strings.Contains(out, lampFile+": conflict: On: ") {
				t.Fatalf("git merge gives %v:\n%s", err, out)
			}
			if status, _ := r.Run("status", "--short"); !regexp.MustCompile(`^(UU|AA) `).MatchString(status) {
				t.Errorf("the status is %s", status)
			}
			r.Must("commit", "--all", "--no-edit")
			expectUnfinishedMerge(t, path, `"PlaybackRate": 3`, `"PlaybackRate": 2`)
		})
	}
}

// expectUnfinishedMerge checks that validation fails on a file, and that the file still has each side's text.
func expectUnfinishedMerge(t *testing.T, path string, sides ...string) {
	t.Helper()
	status, stdout, stderr := run(t.Context(), "validate", path)
	if status == 0 || !strings.Contains(stdout+stderr, "conflict marker") {
		t.Errorf("validate gives %d, with %s%s", status, stdout, stderr)
	}
	content := persisttest.Content(t, path)
	for _, side := range sides {
		if !strings.Contains(content, side) {
			t.Errorf("%s is missing from:\n%s", side, content)
		}
	}
}

func TestASideThatCannotBeReadIsNotDropped(t *testing.T) {
	r := newRepositoryFromManual(t)
	r.Commit(lampFile, lamp("Off", ""), "Add a lamp")
	path := r.Diverge(lampFile, lamp("Dark", ""), lamp("Off", `, "PlayMode": "Spin"`))
	if out, err := r.Run("merge", "theirs"); err == nil {
		t.Fatal("git merged the file: ", out)
	}
	expectUnfinishedMerge(t, path, `"Dark"`, `"Spin"`)
}

// In a criss-cross merge each branch has already merged the other, so git first merges the two common ancestors.
func TestACrissCrossMergeDropsNeitherSide(t *testing.T) {
	rate := func(rate string) string { return lamp("Off", `, "PlaybackRate": `+rate) }
	for name, c := range map[string]struct {
		ourChoice, theirChoice string
		conflict               bool
	}{
		"each kept its own value": {"2", "3", true},
		"each took the other's":   {"3", "2", true},
		"one went back":           {"1", "3", true},
		"they agree":              {"3", "3", false},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepositoryFromManual(t)
			r.Commit(lampFile, rate("1"), "Add a lamp")
			path := r.Diverge(lampFile, rate("2"), rate("3"))
			r.Must("tag", "ours-before")
			r.Must("merge", "--no-commit", "--strategy=ours", "theirs")
			r.Commit(lampFile, rate(c.ourChoice), "Merge theirs")
			r.Must("checkout", "--quiet", "theirs")
			r.Must("merge", "--no-commit", "--strategy=ours", "ours-before")
			r.Commit(lampFile, strings.Replace(rate(c.theirChoice), "{", `{"Preset": "Lamp", `, 1), "Merge ours")
			r.Must("checkout", "--quiet", "main")

			out, err := r.Run("merge", "--no-edit", "theirs")
			if (err != nil) != c.conflict {
				t.Fatalf("git merge gives %v:\n%s", err, out)
			}
			if c.conflict {
				expectUnfinishedMerge(t, path, `"PlaybackRate": `+c.theirChoice, `"Preset": "Lamp"`)
				return
			}
			def := persisttest.Definition(t, persisttest.Content(t, path))
			if def.Preset != "Lamp" || def.States[1].PlaybackRate != 3 {
				t.Errorf("the result is:\n%s", persisttest.Content(t, path))
			}
		})
	}
}
