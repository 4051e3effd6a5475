package cli_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"wbpsm/app/cli"
	"wbpsm/app/git/gittest"
	"wbpsm/persist/persisttest"
)

// setUpAsTheManualSays takes the attributes and the driver from the manual itself.
func setUpAsTheManualSays(t *testing.T) gittest.Repository {
	manual := persisttest.Content(t, "../../docs/diff.md")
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

// lamp is on one line, so that git by itself could merge no two changes to it.
func lamp(first, more string) string {
	return fmt.Sprintf(`{"InitialState": %[1]q, "States": [{"StateName": %[1]q}, {"StateName": "On"%s}], "Transitions": [{"FromState": %[1]q, "ToState": "On"}]}`, first, more)
}

const lampFile = "main menu/Lamp.wbpsm.json"

func TestGitMergesByMeaning(t *testing.T) {
	r := setUpAsTheManualSays(t)
	r.Commit(lampFile, lamp("Off", ""), "Add a lamp")
	path := r.Diverge(lampFile, lamp("Dark", ""), lamp("Off", `, "PlaybackRate": 2`))
	r.Must("merge", "--no-edit", "theirs")
	want := "~ Dark: renamed from Off\n~ On: rate 1 → 2\n"
	if status, stdout, stderr := run(t.Context(), "diff", "--revision", "HEAD~2", path); status != cli.Found || stdout != want {
		t.Errorf("the status is %d, with %s%s", status, stdout, stderr)
	}
}

func TestGitStopsAtAConflictWithAFileThatOpens(t *testing.T) {
	for name, hasBase := range map[string]bool{"changed on both sides": true, "added on both sides": false} {
		t.Run(name, func(t *testing.T) {
			r := setUpAsTheManualSays(t)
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
			succeed(t, "validate", path)
		})
	}
}
