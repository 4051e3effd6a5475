package cli_test

import (
	"bytes"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"wbpsm/app/cli"
	"wbpsm/persist/persisttest"
)

func TestTheManualsFirstCProgramPrintsWhatItSays(t *testing.T) {
	if _, err := exec.LookPath("cc"); err != nil {
		t.Skip("the manual's commands need cc")
	}
	page := persisttest.Content(t, "../../docs/c-runtime.md")
	blocks := regexp.MustCompile("(?s)```\\w+\n(.*?)```").FindAllStringSubmatch(page, 4)
	preparation, program, commands, want := blocks[0][1], blocks[1][1], blocks[2][1], blocks[3][1]
	t.Chdir(persisttest.Files{"main.c": program, "Button.wbpsm.json": persisttest.Content(t, "../../presets/Button.wbpsm.json")}.Write(t))
	for line := range strings.Lines(preparation) {
		var output bytes.Buffer
		if cli.Run(t.Context(), strings.Fields(line)[1:], &output, &output) != cli.Success {
			t.Fatalf("%s%s", line, &output)
		}
	}
	// The page leaves out the exact numbers and the other properties, which change whenever the preset is restyled.
	pattern := strings.NewReplacer("…", `1\.\d*[1-9]\d*`, "\n", `\n(.*\n)*`).Replace(regexp.QuoteMeta(want))
	got, err := exec.CommandContext(t.Context(), "sh", "-ec", commands).CombinedOutput()
	if err != nil || !regexp.MustCompile(pattern).Match(got) {
		t.Errorf("%v: the program printed\n%s", err, got)
	}
}
