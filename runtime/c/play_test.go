package c_test

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/runtime"
)

const looseTest = `// Saved by hand.
{"steps": [
	{"set": {"Score": "Désactivé 😀 \ud83d\ude00 \u00e9\t\"", "Level": 0.10000000149011612, "Off": false, "Nothing": null}}, /* two */
	{"TARGETSTATE": "spin", "bforce": "True", "callerpriority": "1", "Queue": "None", "Stop": false, "Hold": null},
	{"Wait": " 0.25", "Fps": "30", "Expect": {"State": "Spin"}, "Comment": "// not a comment",},
	{"Pointer": "EPointerEvent::down", "WidgetName": "label", "OtherParts": ["Root",]},
	{"Input": "/Game/IA.IA", "TriggerEvent": 16}, {"Viewport": {"x": 800, "y": 600}}, {"Viewport": "(X=800,Y=600)"},
	{"AddTag": {"TagName": "UI.One"}}, {"AddTag": "(TagName=\"UI.Two\")"}, {"Focus": 1}, null, {},
], "initialstate": "idle", "FormatVersion": 2}
`

func TestPlayReadsATestAsTheEditorDoes(t *testing.T) {
	t.Parallel()
	inUTF16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(looseTest, "\n", "\r\n"))
		must(t, err)
		return text
	}
	for name, text := range map[string]string{
		"UTF-8": looseTest, "a byte order mark": "\uFEFF" + looseTest, "CR": strings.ReplaceAll(looseTest, "\n", "\r"),
		"UTF-16LE": inUTF16(unicode.LittleEndian), "UTF-16BE": inUTF16(unicode.BigEndian),
	} {
		t.Run(name, func(t *testing.T) {
			path := write(t, t.TempDir(), "Loose.wbptest.json", []byte(text))
			file, err := persist.Read(path)
			must(t, err)
			c := newComparison(t, menuBundle(t, menu), runtime.Options{})
			for _, step := range file.Document.(*model.Sequence).Steps {
				c.step(step)
			}
			c.check(path)
		})
	}
}

func TestPlayNamesTheFileThePlaceAndTheCauseOfBadInput(t *testing.T) {
	t.Parallel()
	folder, subject := t.TempDir(), writeMenu(t, menu)
	expectRefusal := func(want string, arguments ...string) {
		t.Helper()
		if played := run(t, playProgram, arguments...); played.status != 2 || !strings.Contains(played.errors, want) {
			t.Errorf("the status is %d and the message is %q; want 2 and %q", played.status, played.errors, want)
		}
	}
	for text, want := range map[string]string{
		" \n":                            ": the file is empty",
		"\xc1\x83\x2a\x9e\x00":           ": this is a binary file",
		"{\"Steps\": [\"\xe9\"]}":        ":1:13: byte 0xE9 is not UTF-8",
		"{\"Steps\": [\n{\"Event\": \"é": ":2:13: unexpected end of file",
		"{\n<<<<<<< HEAD\n":              ":2:1: this is a merge conflict",
		strings.Repeat("[", 100_000):     ":1:65: the JSON is nested deeper than the limit of 64",
		`{"States": []}`:                 ":1:1: this is not a test",
		`{"Steps": {}}`:                  ":1:11: Steps is an object; expected a list",
		`{"Steps": [{} {}]}`:             ":1:15: found `{}]}`; expected a comma",

		`{"Steps": [], "FormatVersion": 99}`:        ":1:32: FormatVersion is 99",
		`{"Steps": [], "InitialState": "Gone"}`:     ":1:31: Gone is not a state that the machine can start in",
		`{"Steps": [{"Wait": 1, "wait": 2}]}`:       `:1:24: the key "wait" is repeated`,
		`{"Steps": [{"Wait": "1,5"}]}`:              `:1:21: Wait is "1,5"; expected a number`,
		`{"Steps": [{"Wait": 1e999}]}`:              ":1:21: Wait is 1e999; expected a number",
		`{"Steps": [{"Wait": -1}]}`:                 ":1:12: step 1 cannot run: a wait cannot be negative",
		`{"Steps": [{"Wait": 1e6, "Fps": 60}]}`:     ":1:12: step 1 cannot run: its wait is over the limit",
		`{"Steps": [{"Wait": 1, "Stop": true}]}`:    ":1:32: step 1 holds Wait and Stop",
		`{"Steps": [{"Pointer": "Bounce"}]}`:        `:1:24: Pointer is "Bounce"; expected one of Enter, Leave, Down, Up`,
		`{"Steps": [{"GameSpeed": -1}]}`:            ":1:26: GameSpeed is -1; expected 0 or more",
		`{"Steps": [{"Set": {"A": {"Key": "B"}}}]}`: ":1:26: Set is an object; expected a number, a bool or text",
	} {
		expectRefusal("Bad.json"+want, subject, "--steps="+write(t, folder, "Bad.json", []byte(text)))
	}
	expectRefusal("Gone.json: ", subject, "--steps", filepath.Join(folder, "Gone.json"))
	expectRefusal("Bad.json: byte 0: this is not a pack", filepath.Join(folder, "Bad.json"), "--frame", "1")
	expectRefusal("Menu.wbpack: this is not a timeline's pack", subject, "--frame", "1")
	expectRefusal("--steps needs a value", subject, "--steps")
	expectRefusal("unexpected argument --step", subject, "--step")
}
