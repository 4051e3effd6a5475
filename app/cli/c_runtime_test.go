package cli_test

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"wbpsm/app/cli"
	"wbpsm/persist/persisttest"
)

// clickProgram gives the button some inputs, and prints how many clicks the manual's callback counts for each.
const clickProgram = `
static wbpsm_screen *s;
static int clicks;
static void hover(int part) { wbpsm_move_pointer(s, part), wbpsm_tick(s, 0.1); }
static void press(bool down) { wbpsm_press_pointer(s, down), wbpsm_tick(s, 0.1); }
static void key(bool down) { wbpsm_press_focused(s, down), wbpsm_tick(s, 0.1); }
static void enable(bool on) { wbpsm_set(wbpsm_root(s), "IsEnabled", wbpsm_bool(on)), wbpsm_tick(s, 0.1); }
static void request(const char *state) { wbpsm_go_to(wbpsm_root(s), state), wbpsm_tick(s, 0.1); }
static void count(const char *name) { printf("%s %d\n", name, clicks), clicks = 0; }

int main(void) {
	static char bytes[1 << 20];
	wbpsm_pack *pack = wbpsm_load(bytes, fread(bytes, 1, sizeof bytes, stdin), NULL, NULL);
	int back = wbpsm_find_part(pack, "Background");
	s = create_button(pack, &clicks);
	wbpsm_start(wbpsm_root(s));
	hover(back), hover(-1), count("hover");
	hover(back), press(1), press(0), hover(-1), count("click");
	hover(back), press(1), hover(-1), press(0), count("drag off");
	hover(back), press(1), hover(-1), hover(back), press(0), hover(-1), count("drag off and back");
	press(1), hover(back), press(0), hover(-1), count("drag on");
	wbpsm_move_pointer(s, back), wbpsm_press_pointer(s, 1), wbpsm_press_pointer(s, 0), hover(-1), count("tap within a frame");
	hover(back), request("Pressed"), hover(-1), count("requested press");
	hover(back), press(1), enable(0), press(0), press(1), press(0), enable(1), hover(-1), count("disabled");
	wbpsm_focus_part(wbpsm_root(s), "Background"), wbpsm_tick(s, 0.1), key(1), key(0), count("key");
	hover(back), key(1), hover(-1), key(0), count("key while the pointer leaves");
}
`

const wantedClicks = `hover 0
click 1
drag off 0
drag off and back 1
drag on 0
tap within a frame 1
requested press 0
disabled 0
key 1
key while the pointer leaves 1
`

func TestTheManualsCProgramsDoWhatItSays(t *testing.T) {
	if _, err := exec.LookPath("cc"); err != nil {
		t.Skip("the manual's commands need cc")
	}
	page := persisttest.Content(t, "../../docs/c-runtime.md")
	block := regexp.MustCompile("(?s)```\\w+\n(.*?)```")
	blocks := block.FindAllStringSubmatch(page, 4)
	preparation, program, commands, want := blocks[0][1], blocks[1][1], blocks[2][1], blocks[3][1]
	_, clickSection, _ := strings.Cut(page, "### Hearing a click")
	t.Chdir(persisttest.Files{
		"main.c": program, "Button.wbpsm.json": persisttest.Content(t, "../../presets/Button.wbpsm.json"),
		"click.c": "#include \"wbpsm.h\"\n#include <stdio.h>\n" + block.FindStringSubmatch(clickSection)[1] + clickProgram,
	}.Write(t))
	for line := range strings.Lines(preparation) {
		var output bytes.Buffer
		if cli.Run(t.Context(), strings.Fields(line)[1:], &output, &output) != cli.Success {
			t.Fatalf("%s%s", line, &output)
		}
	}
	shell := func(script string) ([]byte, error) {
		return exec.CommandContext(t.Context(), "sh", "-ec", script).CombinedOutput()
	}
	// The page leaves out the exact numbers and the other properties, which change whenever the preset is restyled.
	pattern := strings.NewReplacer("…", `1\.\d*[1-9]\d*`, "\n", `\n(.*\n)*`).Replace(regexp.QuoteMeta(want))
	if got, err := shell(commands); err != nil || !regexp.MustCompile(pattern).Match(got) {
		t.Errorf("%v: the first program printed\n%s", err, got)
	}
	got, err := shell("cc -std=c99 -Iwbpsm click.c wbpsm/*.c -lm -o click; ./click < Button.wbpack")
	if err != nil || string(got) != wantedClicks {
		t.Errorf("%v: the clicks are\n%s", err, got)
	}
	persisttest.Must(t, os.Remove("Button.wbpack"))
	if got, err := shell("./hover"); err == nil || !bytes.Contains(got, []byte("Button.wbpack: No such file")) {
		t.Errorf("%v: without its pack, the first program printed\n%s", err, got)
	}
}
