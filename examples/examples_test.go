package examples_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wbpsm/app/cli"
	"wbpsm/examples"
	"wbpsm/persist/persisttest"
)

func install(t *testing.T, parent string) string {
	t.Helper()
	folder, err := examples.Install(parent)
	persisttest.Must(t, err)
	return folder
}

func TestTheExamplesAreCleanAndDoWhatTheySay(t *testing.T) {
	t.Chdir(install(t, t.TempDir()))
	for line, want := range map[string]string{
		"validate --strict .": "",
		"fmt --check .":       "",
		"test .":              "5 passed, 0 failed",
		"timeline Trailer.wbptimeline.json --frame 60": "clip FlyIn: local frame 60, weight 1, slot Ship\n",
	} {
		var output bytes.Buffer
		status := cli.Run(t.Context(), strings.Fields(line), &output, &output)
		if status != cli.Success || !strings.Contains(output.String(), want) {
			t.Errorf("%s has the status %d, and should print %q:\n%s", line, status, want, &output)
		}
	}
}

func TestInstallingAgainKeepsChangesAndRestoresDeletedFiles(t *testing.T) {
	parent := t.TempDir()
	folder := install(t, parent)
	changed, gone := filepath.Join(folder, examples.Game), filepath.Join(folder, "images", "ship.png")
	original := persisttest.Content(t, gone)
	persisttest.Must(t, os.WriteFile(changed, []byte("mine"), 0o666))
	persisttest.Must(t, os.Remove(gone))
	again := install(t, parent)
	if again != filepath.Join(parent, "Emberwake") || persisttest.Content(t, changed) != "mine" || persisttest.Content(t,
		gone) != original {
		t.Error("the second install did not keep the one file and restore the other")
	}
}

func TestInstallReportsAFileInTheFoldersPlace(t *testing.T) {
	if folder, err := examples.Install(persisttest.Files{"Emberwake": ""}.Write(t)); err == nil {
		t.Errorf("it installed to %s", folder)
	}
}
