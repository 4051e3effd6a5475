package cli_test

import (
	"regexp"
	"strings"
	"testing"

	"wbpsm/persist/persisttest"
)

func TestTheManualNamesEveryCommandAndFlag(t *testing.T) {
	page := persisttest.Content(t, "../../docs/cli.md")
	section := func(title string) string {
		_, text, _ := strings.Cut(page, "\n## "+title+"\n")
		text, _, _ = strings.Cut(text, "\n## ")
		return text
	}
	overview, _, _ := strings.Cut(page, "\n## ")
	_, help, _ := run(t.Context(), "--help")
	commands := regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`).FindAllStringSubmatch(help, -1)
	if len(commands) == 0 {
		t.Fatalf("no commands are found in\n%s", help)
	}
	flags := regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)`)
	for _, command := range commands {
		name := command[1]
		if name != "help" && !strings.Contains(overview, "`"+name) {
			t.Errorf("docs/cli.md does not list %s", name)
		}
		_, help, _ = run(t.Context(), name, "--help")
		text := overview + section("Common rules") + section(name)
		for _, flag := range flags.FindAllStringSubmatch(help, -1) {
			short, long := flag[1], flag[2]
			if !strings.Contains(text, long) && (short == "" || !strings.Contains(text, short+" ")) {
				t.Errorf("docs/cli.md does not describe %s %s", name, long)
			}
		}
	}
}
